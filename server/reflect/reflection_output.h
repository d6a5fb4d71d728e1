// What `wgsld reflect` prints. docs/cli.md describes each form.

#pragma once

#include "analysis/compose/shader.h"
#include "analysis/ide/reflection.h"

#include "llvm/Support/raw_ostream.h"

namespace wgsld {

void printAsJson(const Reflection &reflection, llvm::raw_ostream &out);
void printAsTypeScript(const Reflection &reflection, Shader &shader, llvm::raw_ostream &out);
void printAsRust(const Reflection &reflection, Shader &shader, llvm::raw_ostream &out);

} // namespace wgsld
