--- The menu after the completion marker (`happy;;`).
---
--- vim.lsp.completion would leave "an huge" to a writer who just types on, since it applies an
--- item's agreement fixes only on CTRL-Y.
local M = {}

local is_open = false
local own_options = nil -- The buffer's 'completeopt', while the menu has changed it.

local function show(client, items)
  table.sort(items, function(a, b)
    return a.sortText < b.sortText
  end)
  local start = items[1].textEdit.range.start.character
  local column = vim.str_byteindex(vim.api.nvim_get_current_line(), client.offset_encoding, start)
  local matches = vim.tbl_map(function(item)
    return {
      word = item.textEdit.newText,
      abbr = item.label,
      menu = item.detail,
      user_data = {
        lexsub = { fixes = item.additionalTextEdits or {}, encoding = client.offset_encoding },
      },
    }
  end, items)
  -- Without menuone a lone word would go in with no menu to cancel.
  own_options = own_options or vim.bo.completeopt
  vim.bo.completeopt = vim.o.completeopt .. (vim.o.completeopt == "" and "menuone" or ",menuone")
  vim.fn.complete(column + 1, matches)
  is_open = true
end

local function ask(client)
  local buffer, version = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  client:request("textDocument/completion", params, function(_, result)
    local items = result and (result.items or result) or {}
    local still_waiting = vim.api.nvim_get_current_buf() == buffer
      and vim.b.changedtick == version
      and vim.fn.mode() == "i"
      and vim.deep_equal(
        vim.lsp.util.make_position_params(0, client.offset_encoding).position,
        params.position
      )
    if still_waiting and #items > 0 then
      show(client, items)
    end
  end, buffer)
end

--- Any punctuation may end the marker, which is a setting that only the server knows.
local function on_typed()
  local client = vim.lsp.get_clients({ name = "lexsub", bufnr = 0 })[1]
  if client and (vim.v.char:match("%p") or vim.fn.charclass(vim.v.char) == 1) then
    vim.schedule(function()
      ask(client)
    end)
  end
end

--- Runs however the menu was closed, as long as one of its words stayed in the text.
local function fix_agreement()
  local chosen = is_open and vim.tbl_get(vim.v.completed_item, "user_data", "lexsub")
  if is_open then
    vim.bo.completeopt, own_options = own_options, nil
  end
  is_open = false
  if chosen then
    vim.lsp.util.apply_text_edits(chosen.fixes, vim.api.nvim_get_current_buf(), chosen.encoding)
  end
end

--- Hides the client's trigger characters from completion plugins, so that only one menu opens.
function M.take_over(client)
  client.server_capabilities.completionProvider.triggerCharacters = {}
  local group = vim.api.nvim_create_augroup("lexsub.menu", {})
  vim.api.nvim_create_autocmd("InsertCharPre", { group = group, callback = on_typed })
  vim.api.nvim_create_autocmd("CompleteDone", { group = group, callback = fix_agreement })
  -- CTRL-C skips CompleteDone.
  vim.api.nvim_create_autocmd(
    "ModeChanged",
    { group = group, pattern = "i*:n", callback = fix_agreement }
  )
end

return M
