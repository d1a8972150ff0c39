import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";

/** PDFium, Chrome's PDF engine, with the means to read what its C functions write to memory. */
export interface PdfEngine {
  readonly api: WrappedPdfiumModule;
  /** Memory that a function may write a few numbers to. */
  readonly out: number;
  /** The first numbers at `out`. */
  floats(count: number): number[];
  doubles(count: number): number[];
  integers(count: number): number[];
  /** Calls a function that writes UTF-16 to a buffer, and returns the number of bytes that it needs. */
  string(write: (buffer: number, length: number) => number): string;
  loadBytes(bytes: Uint8Array): number;
}

/** In points, with y upwards. */
export interface PdfBox {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

export type PdfPoint = readonly [x: number, y: number];

export function enclosePoints(points: readonly PdfPoint[]): PdfBox {
  let [left, right, bottom, top] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const [x, y] of points)
    [left, right, bottom, top] = [Math.min(left, x), Math.max(right, x), Math.min(bottom, y), Math.max(top, y)];
  return { left, right, bottom, top };
}

export function containsPoint({ left, right, bottom, top }: PdfBox, x: number, y: number, slack = 0): boolean {
  return left <= x && x <= right && bottom - slack <= y && y <= top + slack;
}

type Heap = "HEAPF32" | "HEAPF64" | "HEAP32";

export const OUT_BYTES = 256;

/** WebAssembly never gives memory back, so each file gets an engine of its own, which is then dropped whole. */
export async function startEngine(): Promise<PdfEngine> {
  const wasmBinary = await readFile(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
  const api = await init({ wasmBinary });
  api.PDFiumExt_Init();
  const { malloc, free } = api.pdfium.wasmExports;
  // The package's types leave out these views of its memory, which are replaced whenever it grows.
  const memory = api.pdfium as unknown as { HEAPU8: Uint8Array } & Record<Heap, ArrayLike<number>>;
  const out = malloc(OUT_BYTES);
  const reader = (heap: Heap, width: number) => (count: number) => {
    const values: number[] = [];
    for (let at = 0; at < count; at++) values.push(memory[heap][out / width + at] ?? 0);
    return values;
  };
  return {
    api,
    out,
    floats: reader("HEAPF32", 4),
    doubles: reader("HEAPF64", 8),
    integers: reader("HEAP32", 4),
    string(write) {
      const length = write(0, 0);
      if (length <= 2) return "";
      const buffer = malloc(length);
      write(buffer, length);
      const text = Buffer.from(memory.HEAPU8.subarray(buffer, buffer + length - 2)).toString("utf16le");
      free(buffer);
      return text;
    },
    loadBytes(bytes) {
      const pointer = malloc(bytes.length);
      memory.HEAPU8.set(bytes, pointer);
      return pointer;
    },
  };
}
