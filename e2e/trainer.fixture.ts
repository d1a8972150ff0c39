import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Speaks the protocol of `trainer/train.py`, and trains nothing. With a file `hang`, it waits half way to be stopped. */
const TRAINER = `
const fs = require("node:fs");
const job = JSON.parse(process.argv[3]);
const checkpoint = job.folder + "/checkpoint";
if (fs.existsSync("crash")) throw new Error("Out of memory.");
let step = fs.existsSync(checkpoint) ? Number(fs.readFileSync(checkpoint, "utf8")) : 0;
const report = () => console.log(JSON.stringify({ step, steps: job.steps }));
const hangs = fs.existsSync("hang");
console.log("A library's greeting");
for (report(); step < (hangs ? job.steps / 2 : job.steps); report()) step++;
if (hangs) process.stdin.resume().on("end", () => fs.writeFileSync(checkpoint, String(step)));
else {
  fs.mkdirSync(job.folder + "/merged");
  fs.copyFileSync(job.base + "/model.safetensors", job.folder + "/merged/model.safetensors");
  console.log(JSON.stringify({ device: "cpu", losses: [2.5, 1.25] }));
}
`;

export function writeProgram(path: string, source: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!${process.execPath}\n${source}`, { mode: 0o755 });
}

/** Puts a stand-in where the trainer's Python would be. */
export function writeTrainer(program: string): void {
  writeProgram(program, TRAINER);
}
