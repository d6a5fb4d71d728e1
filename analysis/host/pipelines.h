// The entry points and constants of pipelines, with all that an edit of them must know.

#pragma once

#include "analysis/compose/shader.h"
#include "analysis/host/script.h"
#include "analysis/module/pipeline.h"

namespace wgsld::host {

/// A word of a descriptor that names something in its shader.
struct Mention {
  /// All of `key: value`.
  SourceSpan property;
  /// The key of a constant, or the value of `entryPoint`.
  SourceSpan word;
  /// Where the name's letters are written, which may be far away. None if they are computed.
  std::optional<SourceSpan> spelling;
  /// As in `{ SIZE }`, where the word is also a variable.
  bool isShorthand = false;
  /// Of a shorthand: the script declares no such variable.
  bool isUndeclared = false;
  /// Where the script itself reads the property, as in `constants.SIZE`.
  std::optional<SourceSpan> read;
  /// The uses of variables and members through which the name comes from its spelling.
  std::vector<Node> route;
  /// In Rust: the callees of the calls through which the function that holds it was reached.
  std::vector<Node> callers;
};

struct StageConstant {
  PipelineConstant constant;
  Mention mention;
};

/// `vertex`, `fragment` or `compute`.
struct PipelineStage {
  ShaderStage stage{};
  Shader *shader = nullptr;
  /// The call that creates its module.
  SourceSpan creation;
  /// The stage's key in the descriptor.
  SourceSpan place;
  /// The object that describes the stage.
  SourceSpan literal;
  /// Before which a variable could be declared for the call that creates the pipeline.
  std::optional<SourceSpan> statement;

  /// None if it is left out, or unknown.
  std::optional<std::string> entryPoint;
  Mention entryPointMention;
  bool isEntryPointKnown = true;

  /// Their keys are distinct.
  std::vector<StageConstant> settings;
  bool mayHaveMoreSettings = false;
  /// The expression after `constants:`, and the object that it gives.
  std::optional<SourceSpan> constants;
  std::optional<SourceSpan> dictionary;
};

} // namespace wgsld::host
