import { extname } from "node:path";
import {
  DeleteObjectCommand,
  ListObjectsV2Command,
  ListObjectVersionsCommand,
  PutObjectCommand,
  S3Client,
  S3ServiceException,
} from "@aws-sdk/client-s3";

export interface Bucket {
  put(key: string, content: string | Uint8Array, signal: AbortSignal): Promise<void>;
  /** Removes every object whose key begins so, with its earlier versions. */
  removeAll(prefix: string, signal: AbortSignal): Promise<void>;
  close(): void;
}

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html",
  ".md": "text/markdown",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".csv": "text/csv",
};

/** The address, region and credentials are those of AWS's usual variables, files and roles. */
export function openBucket(name: string): Bucket {
  const { AWS_ENDPOINT_URL_S3, AWS_ENDPOINT_URL, AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  const endpoint = AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL || undefined;
  const client = new S3Client({
    endpoint,
    region: AWS_REGION || AWS_DEFAULT_REGION || (endpoint ? "us-east-1" : undefined),
    // Other servers seldom have a host name for each bucket, and many refuse AWS's newer checksums.
    ...(endpoint && { forcePathStyle: true, requestChecksumCalculation: "WHEN_REQUIRED" }),
    // What fails stays in the outbox, which is the one retry layer.
    maxAttempts: 1,
  });

  /** The first page. Some servers and policies offer no versions, and then the objects themselves are listed. */
  async function list(Prefix: string, abortSignal: AbortSignal): Promise<{ Key?: string; VersionId?: string }[]> {
    const asked = { Bucket: name, Prefix };
    try {
      return (await client.send(new ListObjectVersionsCommand(asked), { abortSignal })).Versions ?? [];
    } catch (error) {
      if (!(error instanceof S3ServiceException) || !["AccessDenied", "NotImplemented"].includes(error.name))
        throw error;
      return (await client.send(new ListObjectsV2Command(asked), { abortSignal })).Contents ?? [];
    }
  }

  return {
    async removeAll(prefix, abortSignal) {
      for (let found = await list(prefix, abortSignal); found.length > 0; found = await list(prefix, abortSignal)) {
        for (const { Key, VersionId } of found)
          await client.send(new DeleteObjectCommand({ Bucket: name, Key, VersionId }), { abortSignal });
      }
    },
    async put(Key, Body, abortSignal) {
      const ContentType = `${TYPES[extname(Key)] ?? "text/plain"}; charset=utf-8`;
      await client.send(new PutObjectCommand({ Bucket: name, Key, Body, ContentType }), { abortSignal });
    },
    close: () => client.destroy(),
  };
}
