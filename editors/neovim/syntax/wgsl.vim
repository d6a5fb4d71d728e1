if exists('b:current_syntax')
  finish
endif

" Where two matches start at one place, the later one wins.
syntax match wgslFunction /\<\K\k*\ze\s*(/
syntax match wgslFunction /\<bitcast\ze\s*</
syntax match wgslAttribute /@\s*\K\k*/
syntax match wgslType /\<\%(vec[234][fhiu]\=\|mat[234]x[234][fh]\=\)\>/
syntax match wgslType /\<texture_\%(storage_\|depth_\)\=\%(multisampled_\)\=\%([123]d\|cube\)\%(_array\)\=\>/
syntax keyword wgslType bool i32 u32 f32 f16 array atomic ptr sampler sampler_comparison texture_external

" These words are not reserved, so they count only as template arguments.
syntax match wgslType /\<buffer\ze</
syntax match wgslQualifier /\%(\<\%(var\|ptr\)\s*<\s*\)\@16<=\%(function\|private\|workgroup\|uniform\|storage\|immediate\)\>/
syntax match wgslQualifier /\<\%(read\|write\|read_write\)\ze>/

syntax keyword wgslDeclaration const fn let override var
syntax keyword wgslDeclaration alias struct nextgroup=wgslTypeName skipwhite
syntax match wgslTypeName /\K\k*/ contained
syntax keyword wgslDirective diagnostic enable requires import as package super
syntax match wgslDirective /#\h\w*\|#{\w*}/
syntax keyword wgslConditional case default else if switch
syntax keyword wgslRepeat continuing for loop while
syntax keyword wgslStatement break const_assert continue discard return
syntax keyword wgslBoolean false true

syntax match wgslNumber /\%(\<\d\+\%(\.\d*\)\=\|\.\d\+\)\%([eE][-+]\=\d\+\)\=[fhiu]\=/
syntax match wgslNumber /\<0[xX]\x*\%(\.\x*\)\=\%([pP][-+]\=\d\+[fh]\=\|[iu]\)\=/

syntax region wgslLineComment start=+//+ end=/$/ contains=@Spell
syntax region wgslBlockComment start=+/\*+ end=+\*/+ contains=wgslBlockComment,@Spell

" Comments nest, so no line in the middle of a file tells whether it is in one.
syntax sync fromstart

highlight default link wgslAttribute PreProc
highlight default link wgslBlockComment Comment
highlight default link wgslBoolean Boolean
highlight default link wgslConditional Conditional
highlight default link wgslDeclaration Keyword
highlight default link wgslDirective PreProc
highlight default link wgslFunction Function
highlight default link wgslLineComment Comment
highlight default link wgslNumber Number
highlight default link wgslQualifier StorageClass
highlight default link wgslRepeat Repeat
highlight default link wgslStatement Statement
highlight default link wgslType Type
highlight default link wgslTypeName Type

let b:current_syntax = 'wgsl'
