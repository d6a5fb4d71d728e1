// What is set on a pass at a draw or a dispatch. A pass is followed only through one variable, and
// only what surely runs before the call is known.

#include "analysis/rust/descriptors.h"

namespace wgsld::rust {
namespace {

/// Each draw looks at all the uses of its pass.
constexpr size_t mostUsesOfPass = 500;

/// Whether a call is a statement of a block that goes on to `later`.
bool alwaysPrecedes(Node call, Node later) {
  Node statement = call.parent();
  return statement.is("expression_statement") && !isConditional(statement) &&
         statement.parent().contains(later);
}

/// Any other method may be one that a trait of the project adds.
bool leavesBindingsAlone(Node call) {
  constexpr llvm::StringRef methods[] = {
      "set_vertex_buffer",  "set_index_buffer",      "set_viewport",   "set_scissor_rect",
      "set_blend_constant", "set_stencil_reference", "set_immediates", "set_push_constants",
      "push_debug_group",   "insert_debug_marker",   "pop_debug_group"};
  return wgpuCallOf(call) == GpuCall::Run || llvm::is_contained(methods, calledMethod(call).text());
}

} // namespace

void DescriptorReader::applyToPass(Term use, bool isCertain, pipeline::Run &run) {
  Term call = use.with(callOn(use.node));
  llvm::StringRef method = calledMethod(call.node).text();
  pipeline::Count index;
  if (method == "set_bind_group")
    index = reader_.count(reader_.argument(call, 0, "index"));

  if (method == "set_pipeline") {
    run.pipeline = isCertain
                       ? objectOf<pipeline::Pipeline>(reader_.argument(call, 0, "pipeline").value)
                       : nullptr;
  } else if (index) {
    run.groups[*index] = isCertain
                             ? fieldOf<pipeline::BindGroup>(reader_.argument(call, 1, "bind_group"))
                             : pipeline::Field<Ref<pipeline::BindGroup>>();
  } else if (!leavesBindingsAlone(call.node)) {
    run = {.place = run.place, .mayHaveMoreGroups = true};
  }
}

void DescriptorReader::readRun(Term call) {
  Node name = selfOf(call.node);
  const File &file = File::of(call.node);
  Node pass = name.is("identifier") ? file.localFor(name.text(), name) : Node();
  std::vector<Node> uses = pass ? file.usesOf(pass) : std::vector<Node>();
  reader_.evaluator.spend(uses.size());
  if (uses.empty() || uses.size() > mostUsesOfPass)
    return;
  bool isFresh = pass.parent().is("let_declaration") &&
                 wgpuCallOf(pass.parent()["value"]) == GpuCall::BeginPass;
  pipeline::Run run{.place = calledMethod(call.node).place(), .mayHaveMoreGroups = !isFresh};

  // What may come between two runs of the call is taken to come last.
  Node loop = repetitionAround(call.node, pass);
  for (Node use : uses) {
    bool isEarlier = use.span().end <= call.node.span().begin;
    if (isEarlier || loop.contains(use))
      applyToPass(call.with(use), isEarlier && alwaysPrecedes(callOn(use), call.node), run);
  }
  if (run.pipeline)
    reader_.program().runs.push_back(std::move(run));
}

} // namespace wgsld::rust
