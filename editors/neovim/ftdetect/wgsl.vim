" Older versions of Neovim do not know the extension.
autocmd BufNewFile,BufRead *.wgsl setfiletype wgsl
" Newer ones have a file type for WESL, which this plugin serves as WGSL.
autocmd BufNewFile,BufRead *.wesl setlocal filetype=wgsl
