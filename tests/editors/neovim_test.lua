-- Drives the installed plugin and server in a real Neovim, 0.7 or later. See run.sh.
local tests = {}

local function test(name, body)
  table.insert(tests, { name = name, body = body })
end

local function expect_equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

local function expect_text(text, part)
  if not text:find(part, 1, true) then
    error(('%q is not in:\n%s'):format(part, text), 2)
  end
end

local function await(what, probe)
  assert(vim.wait(30000, probe, 10), 'timed out waiting for ' .. what)
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true)
end

local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), 'tx', false)
end

local function await_error()
  local only_errors = { severity = vim.diagnostic.severity.ERROR }
  await('an error', function()
    return #vim.diagnostic.get(0, only_errors) > 0
  end)
  return vim.diagnostic.get(0, only_errors)[1]
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V\\C' .. text, 'c') > 0, text .. ' is not in the buffer')
end

local function popup_text(keys)
  type_keys(keys)
  local popup
  await('the popup of ' .. keys, function()
    popup = vim.tbl_filter(function(window)
      return vim.api.nvim_win_get_config(window).relative ~= ''
    end, vim.api.nvim_list_wins())[1]
    return popup ~= nil
  end)
  local text = table.concat(lines(vim.api.nvim_win_get_buf(popup)), '\n')
  vim.api.nvim_win_close(popup, true)
  return text
end

local function health_report()
  vim.cmd('silent checkhealth wgsld')
  await('the health report', function()
    return vim.bo.filetype == 'checkhealth'
  end)
  local text = table.concat(lines(), '\n')
  vim.cmd('bwipeout!')
  return text
end

-- Runs the help page's example, so that what users copy is what is tested.
local function set_up_from_help(tag)
  vim.cmd('help ' .. tag)
  local example = vim.fn.getline(vim.fn.search('^>$') + 1, vim.fn.search('^<$') - 1)
  vim.cmd('helpclose')
  assert(loadstring(table.concat(example, '\n')))()
end

test('an error is shown, explored and mended', function()
  set_up_from_help(vim.lsp.enable and 'wgsld-install' or 'wgsld-before-0.11')
  vim.cmd('edit tiles.wgsl')
  await('the error', function()
    return #vim.diagnostic.get(0) > 0
  end)
  local found = vim.diagnostic.get(0)
  expect_equal(#found, 1)
  expect_equal(found[1].code, 'override-array-size')
  expect_equal(found[1].severity, vim.diagnostic.severity.ERROR)
  expect_equal({ found[1].lnum, found[1].col, found[1].end_col }, { 3, 31, 35 })

  go_to('TILE * 2')
  local message = popup_text('<C-W>d')
  expect_text(message, '`TILE` is an override')
  expect_text(message, 'only when the pipeline is created')
  expect_text(message, 'help: ')

  local hover = popup_text('K')
  expect_text(hover, 'override TILE')
  expect_text(hover, 'The side of one tile.')

  go_to('weight(index);')
  type_keys('<C-]>')
  await('the jump to a later declaration', function()
    return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 12, 3 })
  end)

  go_to('override')
  type_keys('cwconst<Esc>')
  await('the error to go', function()
    return #vim.diagnostic.get(0) == 0
  end)
end)

local function await_text(text)
  await(text, function()
    return table.concat(lines(), '\n'):find(text, 1, true) ~= nil
  end)
end

local function listed_by(ask)
  local items
  ask({
    on_list = function(list)
      items = list.items
    end,
  })
  await('a list', function()
    return items ~= nil
  end)
  return items
end

-- Older versions lack most of these commands.
if vim.lsp.enable then
  test('a shader is annotated and searched', function()
    vim.cmd('edit! features.wgsl')
    vim.lsp.inlay_hint.enable()
    await('hints and tokens', function()
      local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 0, 7) or {}
      return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 and #tokens > 0
    end)
    expect_equal(vim.lsp.inlay_hint.get({ bufnr = 0 })[2].inlay_hint.label, '= 64')
    expect_equal(vim.lsp.semantic_tokens.get_at_pos(0, 0, 7)[1].modifiers.const, true)

    go_to('cells')
    expect_equal(#listed_by(function(options)
      vim.lsp.buf.references(nil, options)
    end), 3)
    expect_equal(listed_by(vim.lsp.buf.type_definition)[1].lnum, 3)
    expect_text(listed_by(vim.lsp.buf.document_symbol)[2].text, 'Cell')
    expect_text(listed_by(function(options)
      vim.lsp.buf.workspace_symbol('shade', options)
    end)[1].filename, 'syntax.wgsl')

    go_to('cool')
    vim.lsp.buf.incoming_calls()
    await('the callers', function()
      return #vim.fn.getqflist() > 0
    end)
    expect_equal(vim.fn.getqflist()[1].text, 'main')
    vim.cmd('cclose | setlocal foldmethod=expr foldexpr=v:lua.vim.lsp.foldexpr() nofoldenable')
    await('folds', function()
      return vim.lsp.foldexpr(4) ~= '0'
    end)
  end)

  test('a shader is written and refactored', function()
    vim.cmd('setlocal expandtab shiftwidth=2')
    vim.lsp.buf.format()
    await_text('.heat = cool(')

    go_to('cell.heat')
    expect_text(popup_text(':lua vim.lsp.buf.signature_help()<CR>'), 'cool(amount: f32) -> f32')

    go_to('cool')
    vim.lsp.buf.rename('chill')
    await_text('= chill(')

    go_to('SIZE')
    vim.lsp.buf.code_action({ apply = true })
    await_text('override SIZE: i32')

    vim.keymap.set('i', '<F2>', function()
      await('the completion menu', function()
        return vim.fn.pumvisible() == 1 or vim.fn.getline('.'):find('flow') ~= nil
      end)
    end)
    go_to('let cell')
    type_keys('o_ = cell.fl<C-X><C-O><F2>;<Esc>')
    expect_text(vim.fn.getline('.'), '_ = cell.flow;')
  end)

  test('a host is checked', function()
    set_up_from_help('wgsld-hosts')
    vim.lsp.enable('wgsld')
    vim.cmd('edit! pipeline.ts')
    await('the error', function()
      return #vim.diagnostic.get(0) > 0
    end)
    expect_equal(vim.diagnostic.get(0)[1].code, 'pipeline-key')
  end)

  test('JSX and TSX are checked', function()
    local script = vim.fn.readfile('buffers.js')
    table.insert(script, 1, 'const view = () => <p title="`">It\'s {1}</p>;')
    -- Where the name has no known ending, the server has only the file type to go by.
    for name, filetype in pairs({
      ['view.jsx'] = 'javascriptreact',
      ['view.tsx'] = 'typescriptreact',
      ['jsx-view'] = 'javascriptreact',
      ['tsx-view'] = 'typescriptreact',
    }) do
      vim.fn.writefile(script, name)
      vim.cmd('edit! ' .. name .. ' | setfiletype ' .. filetype)
      expect_equal(vim.bo.filetype, filetype)
      expect_text(await_error().message, '`wind` needs 32 bytes')
    end
  end)

  test('a buffer is checked against its struct, and its binding leads there', function()
    vim.cmd('edit! buffers.js')
    expect_text(await_error().message, '`wind` needs 32 bytes')
    go_to('0, resource')
    vim.lsp.buf.definition()
    await('the jump', function()
      return vim.fn.expand('<cword>') == 'wind'
    end)
  end)

  test('a pipeline in Rust is checked, and a rename reaches its key', function()
    vim.cmd('edit! blur.rs')
    await('the error', function()
      return #vim.diagnostic.get(0) > 0
    end)
    expect_text(vim.diagnostic.get(0)[1].message, 'blurr')
    go_to('RADIUS =')
    vim.lsp.buf.rename('REACH')
    await_text('("REACH", 8.0)')
  end)

  local function await_client(name)
    local client
    await(name, function()
      client = vim.lsp.get_clients({ name = name, bufnr = 0 })[1]
      return client ~= nil
    end)
    return client
  end

  local function start_host_server()
    vim.lsp.start({ name = 'host', cmd = { 'node', vim.env.HOST_SERVER } })
    return await_client('host')
  end

  local function what_a_server_takes()
    return { vim.bo.omnifunc, vim.bo.tagfunc, vim.bo.formatexpr, vim.fn.maparg('K', 'n') ~= '' }
  end

  -- Returns what `action` had Neovim tell the user, once each server has answered.
  local function messages_of(action)
    local notify, messages = vim.notify, {}
    vim.notify = function(message)
      table.insert(messages, message)
    end
    action()
    await('all answers', function()
      return vim.iter(vim.lsp.get_clients({ bufnr = 0 })):all(function(client)
        return next(client.requests) == nil
      end)
    end)
    vim.notify = notify
    return messages
  end

  test("a host keeps its options and keys, until the host's own server takes them", function()
    local for_a_server =
      { 'v:lua.vim.lsp.omnifunc', 'v:lua.vim.lsp.tagfunc', 'v:lua.vim.lsp.formatexpr()', true }
    for _, extension in ipairs({ 'js', 'jsx', 'ts', 'tsx', 'html', 'rs' }) do
      -- No server attaches to a buffer that is not a file.
      vim.cmd('enew! | setlocal buftype=nofile')
      vim.cmd.setfiletype(vim.filetype.match({ filename = 'own.' .. extension, buf = 0 }))
      local own = what_a_server_takes()

      vim.cmd('edit! own.' .. extension)
      await_client('wgsld')
      expect_equal({ extension, what_a_server_takes() }, { extension, own })
      start_host_server()
      expect_equal(vim.list_slice(what_a_server_takes(), 1, 2), vim.list_slice(for_a_server, 1, 2))
    end
    vim.cmd('edit! own.wgsl')
    await_client('wgsld')
    expect_equal(what_a_server_takes(), for_a_server)
  end)

  test("a host's own server answers for the host, and wgsld for the shader", function()
    vim.cmd('edit! pipeline.ts')
    local wgsld, host = await_client('wgsld'), start_host_server()
    local function coloured_by(text)
      go_to(text)
      return vim.tbl_map(function(token)
        return token.client_id
      end, vim.lsp.semantic_tokens.get_at_pos() or {})
    end
    await('the tokens of both', function()
      return coloured_by('code')[1] == host.id and coloured_by('GROUP_SIZE')[1] == wgsld.id
    end)

    go_to('code')
    expect_equal(messages_of(vim.lsp.buf.document_symbol), {})
    expect_text(vim.fn.getloclist(0)[1].text, 'code')
    vim.cmd('lclose')
    if vim.lsp.buf.selection_range then
      vim.lsp.buf.selection_range(1)
      type_keys('y')
      expect_equal(vim.fn.getreg('"'), 'code')
    end

    go_to('GROUP_SIZE')
    messages_of(function()
      vim.lsp.buf.rename('LANES')
    end)
    await_text('workgroup_size(LANES)')
  end)

  test("the host's rename is the same if its server came first", function()
    vim.cmd('edit! pipeline.ts')
    start_host_server()
    vim.lsp.buf_detach_client(0, await_client('wgsld').id)
    vim.lsp.start(vim.lsp.config.wgsld, {
      reuse_client = function()
        return false
      end,
    })
    await_client('wgsld')
    go_to('code')
    local messages = messages_of(function()
      vim.lsp.buf.rename('source')
      await_text('const source =')
    end)
    expect_equal(messages, {})
  end)
end

test('an import leads to another file', function()
  vim.cmd('edit! imports.wesl')
  await('the error', function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) == 1
  end)
  go_to('Cell(1)')
  type_keys('<C-]>')
  await('the jump', function()
    return vim.fn.expand('%:t') == 'features.wgsl'
  end)
end)

test('the health check finds the server, or says that it is missing', function()
  expect_text(health_report(), vim.fn.exepath('wgsld'))
  local path = vim.env.PATH
  vim.env.PATH = vim.fn.getcwd()
  local report = health_report()
  vim.env.PATH = path
  expect_text(report, '`wgsld` was not found')
end)

test('code is highlighted', function()
  vim.cmd('edit! syntax.wgsl')
  for text, group in pairs({
    ['enable'] = 'wgslDirective',
    ['Light {'] = 'wgslTypeName',
    ['align'] = 'wgslAttribute',
    ['vec3f'] = 'wgslType',
    ['Fu;'] = 'wgslNumber',
    ['-3f'] = 'wgslNumber',
    ['.25'] = 'wgslNumber',
    ['storage,'] = 'wgslQualifier',
    ['read_write'] = 'wgslQualifier',
    ['storage = 2'] = '',
    ['texture_depth_2d_array'] = 'wgslType',
    ['hidden'] = 'wgslBlockComment',
    ['alias'] = 'wgslDeclaration',
    ['shade('] = 'wgslFunction',
    ['break'] = 'wgslStatement',
  }) do
    go_to(text)
    local id = vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), true)
    expect_equal({ text, vim.fn.synIDattr(id, 'name') }, { text, group })
  end
end)

test('code is indented', function()
  vim.cmd('edit! syntax.wgsl | setlocal expandtab shiftwidth=2')
  local expected = lines()
  vim.cmd('silent %left 1 | silent normal! gg=G')
  expect_equal(lines(), expected)
end)

test('typing indents blocks and continues comments', function()
  vim.cmd('edit! new.wgsl | setlocal expandtab shiftwidth=2')
  type_keys('ifn f() {<CR>return;<CR>}<CR>// One<CR>two<Esc>')
  expect_equal(lines(), { 'fn f() {', '  return;', '}', '// One', '// two' })
end)

local failures = 0
for _, case in ipairs(tests) do
  local passed, problem = pcall(case.body)
  failures = failures + (passed and 0 or 1)
  io.stdout:write(passed and '' or ('FAILED: %s\n%s\n'):format(case.name, problem))
end
io.stdout:write(('neovim: %d passed, %d failed\n'):format(#tests - failures, failures))
vim.cmd(failures == 0 and 'qall!' or 'cquit')
