// Fills dist/ with what the .vsix carries: the bundle, a wheel of the server, and the licences.
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

const bundledPackages = new Set(
  Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/[^/]+/) ?? []),
);
const notices = [...bundledPackages].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`),
);
writeFileSync("dist/ThirdPartyNotices.txt", notices.join("\n\n"));
copyFileSync("../../LICENSE", "dist/LICENSE");

const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "-w", "dist", "../.."], {
  stdio: "inherit",
});
