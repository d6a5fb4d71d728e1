" Older versions of Neovim do not know the extension.
autocmd BufNewFile,BufRead *.wgsl setfiletype wgsl
