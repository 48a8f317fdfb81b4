vim.api.nvim_create_user_command("Lexsub", function(command)
  require("lexsub.picker").run(command)
end, {
  desc = "Replace the word or selection with a synonym or a simpler word",
  nargs = "?",
  range = true,
  complete = function(typed)
    return vim.tbl_filter(function(name)
      return vim.startswith(name, typed)
    end, { "synonyms", "simpler" })
  end,
})
