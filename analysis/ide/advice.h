// Remarks on code that the target accepts.

#pragma once

#include "analysis/module/module.h"

#include <vector>

namespace wgsld {

/// The kinds that settings may switch off. `advise` gives all but the last three.
constexpr DiagnosticKind adviceKinds[] = {
    DiagnosticKind::Unused,          DiagnosticKind::UnusedOverride,
    DiagnosticKind::Shadowing,       DiagnosticKind::FailingDefault,
    DiagnosticKind::IntegerDivision, DiagnosticKind::UnsignedLoop,
    DiagnosticKind::SelfAssignment,  DiagnosticKind::UnreachableBranch,
    DiagnosticKind::StructPadding,   DiagnosticKind::NearMiss,
    DiagnosticKind::PartlyChecked,   DiagnosticKind::NotChecked};

/// A comment that begins so switches off, on its line, the codes that follow.
constexpr llvm::StringLiteral ignoreComment = "// wgsld ignore ";

/// In the order of the text, without those that a comment on their line switches off.
std::vector<Diagnostic> advise(const Module &module);

} // namespace wgsld
