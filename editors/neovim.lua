-- Starts NES Pascal's language server. Copy this into ~/.config/nvim/plugin/.
local config = { name = "nes-pascal", cmd = { "nes-pascal", "lsp" }, root_dir = vim.fn.getcwd() }
local client

vim.filetype.add({ extension = { nsp = "pascal" } })
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = { "*.pas", "*.nsp", "*.pp", "*.inc", "nes-pascal.toml" },
  callback = function(event)
    vim.bo[event.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
    if vim.lsp.start then
      vim.lsp.start(config)
    else -- Neovim 0.7
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
