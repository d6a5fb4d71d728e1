// One function for each sort of habit. Private to this folder.
//
// Each takes the token at which an error begins, and gives nothing unless it sees its habit there.

#pragma once

#include "analysis/habits/passage.h"

namespace wgsld::habits {

using MaybeRemedy = std::optional<Remedy>;

/// The help is "`rule`; write `text`". There is no fix if it would lose a comment.
Remedy propose(const Passage &passage, llvm::StringRef rule, TokenRange old,
               const std::string &text, bool isCertain);

// names.cpp
/// For a type, function, built-in variable or attribute.
MaybeRemedy respellName(const Passage &passage, size_t word);
/// For a call of a function that WGSL has, but not with these arguments.
MaybeRemedy respellCall(const Passage &passage, size_t callee);
MaybeRemedy respellKeyword(const Passage &passage, size_t error);
/// For `image.Sample(…)`.
MaybeRemedy respellMethod(const Passage &passage, size_t error);

// constructions.cpp
MaybeRemedy rewriteCast(const Passage &passage, size_t error);
/// For `float[2](…)`.
MaybeRemedy rewriteArrayConstructor(const Passage &passage, size_t error);
/// For `= {1, 2}`.
MaybeRemedy rewriteInitializerList(const Passage &passage, size_t error);

// operators.cpp
MaybeRemedy rewriteConditional(const Passage &passage, size_t error);
MaybeRemedy rewritePrefixIncrement(const Passage &passage, size_t error);

// braces.cpp
MaybeRemedy addOpeningBrace(const Passage &passage, size_t error);
MaybeRemedy addClosingBrace(const Passage &passage, size_t error);

// declarations.cpp
/// For `float x`, wherever it declares something.
MaybeRemedy rewriteDeclaration(const Passage &passage, size_t error);
MaybeRemedy rewriteMemberSemicolons(const Passage &passage, size_t error);
/// For `[[location(0)]]`.
MaybeRemedy rewriteAttributeList(const Passage &passage, size_t error);

} // namespace wgsld::habits
