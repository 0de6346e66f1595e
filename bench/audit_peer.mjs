// The other side of bench/audit.py. Arguments: the folder with the npm packages, the vocabulary, then the pages.
// Each line of standard input is a range of pages, and is answered with the time that they took.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [folder, vocabulary, ...files] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(createRequire(join(folder, "package.json")).resolve(name)));
const { default: Validator } = await load("@adobe/structured-data-validator");
const { default: Extractor } = await load("@marbec/web-auto-extractor");

const validator = new Validator(JSON.parse(readFileSync(vocabulary, "utf8")));
const pages = files.map((file) => readFileSync(file));
console.log = console.warn = console.error = () => {};

for await (const line of createInterface({ input: process.stdin })) {
  const answer = { raised: 0, findings: 0 };
  const [usage, start] = [process.cpuUsage(), performance.now()];
  for (const page of pages.slice(...JSON.parse(line))) {
    try {
      const data = new Extractor({ addLocation: true }).parse(page.toString("utf8"));
      answer.findings += (await validator.validate(data)).length;
    } catch {
      answer.raised += 1;
    }
  }
  // Processor time counts the collector's threads, and the clock counts other programs, so it gets the lesser.
  const { user, system } = process.cpuUsage(usage);
  answer.seconds = Math.min((user + system) / 1e6, (performance.now() - start) / 1e3);
  process.stdout.write(JSON.stringify(answer) + "\n");
}
