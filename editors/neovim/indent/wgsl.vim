if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

" 'cindent' takes struct members for labels, and attributes for unfinished statements.
setlocal autoindent
setlocal indentexpr=v:lua.require'wgsld.indent'.of_line(v:lnum)
setlocal indentkeys=0{,0},0),0],!^F,o,O

let b:undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'
