---@type vim.lsp.Config
return {
  cmd = { "lexsub", "serve" },
  filetypes = {
    "text", "markdown", "pandoc", "quarto", "rmd", "rst", "tex", "plaintex", "gitcommit", "mail",
    "c", "cpp", "cs", "go", "java", "javascript", "javascriptreact", "kotlin", "lua", "php",
    "python", "r", "ruby", "rust", "sh", "swift", "typescript", "typescriptreact",
  },
  root_markers = { "lexsub.toml", ".lexsub-words.txt", ".git", "pyproject.toml" },
  capabilities = {
    experimental = { lexsubStatus = true },
    -- With this the server says why it has nothing to offer.
    textDocument = { codeAction = { disabledSupport = true } },
  },
  handlers = {
    ["lexsub/status"] = function(_, status, context)
      require("lexsub.status")[context.client_id] = status
    end,
  },
  on_init = function(client)
    if vim.g.lexsub_menu ~= false then
      require("lexsub.menu").take_over(client)
    end
  end,
}
