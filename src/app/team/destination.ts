import { DissensusError } from "../../core/errors.js";

export interface Destination {
  readonly bucket: string;
  /** Empty, or ending in a slash. */
  readonly prefix: string;
}

/** Where artifacts go, if not to a folder. */
export function findDestination(): Destination | undefined {
  const address = process.env.DISSENSUS_ARTIFACTS?.trim();
  if (!address) return undefined;
  const [, bucket, path = ""] = /^s3:\/\/([\w.-]+)(?:\/(.*))?$/.exec(address) ?? [];
  if (bucket) return { bucket, prefix: path.replace(/\/*$/, "/").replace(/^\/+/, "") };
  throw new DissensusError(
    "input.usage",
    "DISSENSUS_ARTIFACTS is not the address of a bucket.",
    "Give one like s3://bucket/prefix, and the server's own address in AWS_ENDPOINT_URL_S3. Unset, artifacts go to a folder.",
  );
}
