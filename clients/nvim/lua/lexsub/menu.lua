--- The menu after the completion marker (`happy;;`).
---
--- vim.lsp.completion would leave "an huge": it applies an item's agreement fixes only on CTRL-Y,
--- and at stale columns where they follow the word.
local M = {}

---@type table<integer, string[]> The characters that can end a marker, by client id.
local triggers = {}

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
      user_data = { lexsub = { item = item, encoding = client.offset_encoding } },
    }
  end, items)
  vim.fn.complete(column + 1, matches)
end

local function ask(client, character)
  local buffer, version = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  params.context = {
    triggerKind = vim.lsp.protocol.CompletionTriggerKind.TriggerCharacter,
    triggerCharacter = character,
  }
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

local function on_typed()
  local character = vim.v.char
  local client = vim.lsp.get_clients({ name = "lexsub", bufnr = 0 })[1]
  if client and vim.list_contains(triggers[client.id] or {}, character) then
    vim.schedule(function()
      ask(client, character)
    end)
  end
end

--- Runs however the menu was closed, as long as one of its words stayed in the text.
local function fix_agreement()
  local chosen = vim.tbl_get(vim.v.completed_item, "user_data", "lexsub")
  if not (chosen and chosen.item.additionalTextEdits) then
    return
  end
  local replaced = chosen.item.textEdit.range["end"]
  local growth = vim.lsp.util.make_position_params(0, chosen.encoding).position.character
    - replaced.character
  for _, edit in ipairs(chosen.item.additionalTextEdits) do
    for _, position in pairs(edit.range) do
      if position.line == replaced.line and position.character >= replaced.character then
        position.character = position.character + growth
      end
    end
  end
  local buffer = vim.api.nvim_get_current_buf()
  vim.lsp.util.apply_text_edits(chosen.item.additionalTextEdits, buffer, chosen.encoding)
end

--- Hides the client's trigger characters from completion plugins, so that only one menu opens.
function M.take_over(client)
  local provider = client.server_capabilities.completionProvider or {}
  triggers[client.id], provider.triggerCharacters = provider.triggerCharacters, {}
  local group = vim.api.nvim_create_augroup("lexsub.menu", {})
  vim.api.nvim_create_autocmd("InsertCharPre", { group = group, callback = on_typed })
  vim.api.nvim_create_autocmd("CompleteDone", { group = group, callback = fix_agreement })
end

return M
