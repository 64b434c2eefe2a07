// Starts the language server, and offers the commands that build and play as tasks.
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const NAME = "nes-pascal";
const ARGUMENTS = { build: ["build"], play: ["watch", "--play"], test: ["test"] };
const IN_A_VENV = process.platform === "win32" ? ".venv/Scripts/nes-pascal.exe" : ".venv/bin/nes-pascal";
let client;

const folders = () => vscode.workspace.workspaceFolders ?? [];

function command() {
  const chosen = vscode.workspace.getConfiguration(NAME).get("command");
  return chosen || folders().map(({ uri }) => join(uri.fsPath, IN_A_VENV)).find(existsSync) || NAME;
}

function taskFor(definition, folder) {
  const words = [...ARGUMENTS[definition.task], ...(definition.rom && definition.task !== "test" ? [definition.rom] : [])];
  const execution = new vscode.ProcessExecution(command(), words);
  // The player runs until it is stopped, and shows errors on its own page.
  const matchers = definition.task === "build" ? ["$nes-pascal"] : [];
  const task = new vscode.Task(definition, folder, definition.task, NAME, execution, matchers);
  task.group = { build: vscode.TaskGroup.Build, test: vscode.TaskGroup.Test }[definition.task];
  task.isBackground = definition.task === "play";
  return task;
}

const tasks = {
  provideTasks: () => folders().flatMap((folder) => Object.keys(ARGUMENTS).map((task) => taskFor({ type: NAME, task }, folder))),
  resolveTask: ({ definition, scope }) => (definition.task in ARGUMENTS ? taskFor(definition, scope) : undefined),
};

async function activate({ subscriptions }) {
  subscriptions.push(vscode.tasks.registerTaskProvider(NAME, tasks));
  const documentSelector = [
    { language: NAME, scheme: "file" },
    { language: NAME, scheme: "untitled" },
    { pattern: "**/nes-pascal.toml", scheme: "file" },
  ];
  const options = { documentSelector, initializationOptions: { pictures: true } };
  client = new LanguageClient(NAME, "NES Pascal", { command: command(), args: ["lsp"] }, options);
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot run ${command()}. Install NES Pascal, or put its path in the setting nes-pascal.command.`);
  }
}

module.exports = { activate, deactivate: () => (client?.isRunning() ? client.stop() : undefined) };
