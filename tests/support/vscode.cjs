// Loads an unpacked extension with a stand-in for VS Code, and prints what it offers.
const { readFileSync } = require("node:fs");
const Module = require("node:module");
const { join } = require("node:path");

const [extension, tools, ...lines] = process.argv.slice(2);
const seen = {};
const vscode = {
  workspace: { workspaceFolders: [{ uri: { fsPath: process.cwd() } }], getConfiguration: () => new Map() },
  tasks: { registerTaskProvider: (_, provider) => (seen.tasks = provider.provideTasks()) },
  TaskGroup: {},
  Task: function (definition, folder, name, source, execution) { Object.assign(this, { name, ...execution }); },
  ProcessExecution: function (command, args) { Object.assign(this, { command, args }); },
};
function LanguageClient(id, name, server) {
  this.start = async () => (seen.server = server);
}

async function scopes() {
  const [textmate, oniguruma] = ["vscode-textmate", "vscode-oniguruma"].map((name) => require(join(tools, name)));
  await oniguruma.loadWASM(readFileSync(join(tools, "vscode-oniguruma/release/onig.wasm")));
  const loadGrammar = async () => JSON.parse(readFileSync(join(extension, "grammar.json")));
  const grammar = await new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar }).loadGrammar("source.nes-pascal");
  let state = textmate.INITIAL;
  return lines.flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map((each) => [line.slice(each.startIndex, each.endIndex).trim(), each.scopes.at(-1)]);
  });
}

const load = Module._load;
Module._load = (name, parent, ...rest) => {
  if (name === "vscode") return vscode;
  if (name !== "vscode-languageclient/node") return load(name, parent, ...rest);
  seen.client = require.resolve(name, { paths: [extension] });
  return { LanguageClient };
};
require(extension).activate({ subscriptions: [] }).then(async () => {
  console.log(JSON.stringify({ ...seen, scopes: Object.fromEntries(await scopes()) }));
});
