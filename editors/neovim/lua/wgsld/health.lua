-- :checkhealth wgsld
local M = {}

local health = vim.health or require('health')

-- The functions had the prefix `report_` before Neovim 0.10.
local function report(kind, ...)
  local write = health[kind] or health['report_' .. kind]
  write(...)
end

local function check_server(program)
  if vim.fn.executable(program) == 0 then
    report('error', ('`%s` was not found'):format(program), { 'See :help wgsld-install' })
    return
  end
  local path = vim.fn.exepath(program)
  local version = vim.trim(vim.fn.system({ path, '--version' }))
  if vim.v.shell_error == 0 and version:find('^wgsld ') then
    report('ok', ('%s at %s'):format(version, path))
  else
    report('error', ('`%s --version` did not answer as wgsld: %s'):format(path, version))
  end
end

function M.check()
  report('start', 'wgsld')
  if not vim.lsp.enable then
    check_server('wgsld')
    report('info', 'Before Neovim 0.11, start the server as in :help wgsld-before-0.11')
    return
  end

  local command = vim.lsp.config.wgsld.cmd
  if type(command) == 'table' then
    check_server(command[1])
  end
  if vim.lsp.is_enabled and not vim.lsp.is_enabled('wgsld') then
    report('warn', 'the server is not enabled', { "Add vim.lsp.enable('wgsld') to init.lua" })
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'wgsld' })) do
    report('ok', ('running for %d buffer(s)'):format(vim.tbl_count(client.attached_buffers)))
  end
end

return M
