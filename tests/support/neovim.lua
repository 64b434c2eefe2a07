-- Edits a game in Neovim with the language server, and writes what it saw to the file `seen.json`.
local seen = {}

local function wait_for(condition)
  assert(vim.wait(60000, condition, 10), "nothing came")
end

local function ask(method, line, word, more)
  local text = vim.api.nvim_buf_get_lines(0, line - 1, line, true)[1]
  vim.api.nvim_win_set_cursor(0, { line, text:find(word, 1, true) - 1 })
  local client = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local replies = vim.lsp.buf_request_sync(0, method, vim.tbl_extend("force", params, more or {}), 60000)
  return replies[client.id].result, client.offset_encoding
end

local function edit()
  wait_for(function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  local range = { found.lnum, found.col, found.end_lnum, found.end_col }
  seen.underlined = vim.api.nvim_buf_get_text(0, range[1], range[2], range[3], range[4], {})[1]
  vim.api.nvim_buf_set_text(0, range[1], range[2], range[3], range[4], { "1" })
  wait_for(function() return #vim.diagnostic.get(0) == 0 end)
  seen.offers = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion", 4, "run").items)
  vim.lsp.util.apply_workspace_edit(ask("textDocument/rename", 3, "Été", { newName = "Summer" }))
  local options = { options = { tabSize = 4, insertSpaces = true } }
  local edits, encoding = ask("textDocument/formatting", 1, "P", options)
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), encoding)
  vim.cmd("silent write")
end

seen.finished, seen.failure = pcall(edit)
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
vim.cmd("quitall!")
