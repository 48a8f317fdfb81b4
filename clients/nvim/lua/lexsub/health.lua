--- :checkhealth lexsub
local M = {}

local function check_program(program)
  if vim.fn.executable(program) == 0 then
    return vim.health.error(("`%s` was not found"):format(program), {
      "Install it from your clone of the repository: pipx install path/to/lexsub",
      "Or give its path: :help lexsub-config",
    })
  end
  local path = vim.fn.exepath(program)
  local started, result = pcall(function()
    return vim.system({ path, "--version" }, { text = true }):wait(30000)
  end)
  if started and result.code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(result.stdout), path))
  else
    local cause = started and vim.trim(result.stderr):match("[^\n]*$") or result
    vim.health.error(("`%s --version` failed: %s"):format(path, cause), "Install lexsub again.")
  end
end

local function report_server(client)
  local place = "Running for " .. (client.root_dir or "single files")
  local status = require("lexsub.status")[client.id]
  if not status then
    vim.health.ok(place)
  else
    local report = status.state == "error" and vim.health.error or vim.health.ok
    report(("%s: %s"):format(place, status.message))
  end
end

function M.check()
  vim.health.start("lexsub")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or newer is needed")
  end

  local config = vim.lsp.config.lexsub
  if type(config.cmd) == "table" then
    check_program(config.cmd[1])
  end

  local clients = vim.lsp.get_clients({ name = "lexsub" })
  vim.iter(clients):each(report_server)
  -- vim.lsp.is_enabled came with 0.11.2.
  if #clients == 0 and vim.lsp.is_enabled and not vim.lsp.is_enabled("lexsub") then
    vim.health.warn("The server is not enabled", 'Add vim.lsp.enable("lexsub") to init.lua.')
  elseif #clients == 0 then
    vim.health.info("No server is running. One starts for these file types:")
    vim.health.info(table.concat(config.filetypes or { "all" }, ", "))
  end
end

return M
