// What is set on a pass at a draw or a dispatch. A pass is followed only through one variable, and
// only what surely runs before the call is known.

#include "analysis/host/descriptors.h"

namespace wgsld::host {
namespace {

/// Each draw looks at all the uses of its pass.
constexpr size_t mostUsesOfPass = 500;

/// The call that a variable is the receiver of. Otherwise none.
Node callOn(Node use) {
  while (use.parent().isWrapper())
    use = use.parent();
  bool isReceiver = use.field() == "object" && use.parent().field() == "function";
  return isReceiver ? use.parent().parent() : Node();
}

/// Whether a call is a statement of a block that goes on to `later`.
bool alwaysPrecedes(Node call, Node later) {
  Node statement = call.parent();
  return statement.is("expression_statement") && statement.span().end <= later.span().begin &&
         statement.parent().is("statement_block", "program", "classic_program", "switch_case") &&
         statement.parent().contains(later);
}

/// The outermost loop around a node that goes on with the same pass. Otherwise none.
Node loopAround(Node node, const Variable &pass) {
  Node loop;
  for (; node && !node.contains(pass.name); node = node.parent())
    if (node.is("for_statement", "for_in_statement", "while_statement", "do_statement") ||
        node.isFunction())
      loop = node;
  return loop;
}

/// Whether a variable is declared with a pass that has just begun, and that no other file can see.
bool holdsFreshPass(const Variable &variable) {
  Node declarator = variable.name.parent();
  return declarator.is("variable_declarator") &&
         gpuCallOf(declarator["value"].unwrapped()) == GpuCall::BeginPass &&
         !declarator.parent().parent().is("export_statement");
}

/// The variable that holds the pass of a draw or a dispatch. Null if it cannot be followed.
const Variable *passOf(Node call) {
  Node name = receiverOf(call).unwrapped();
  const Variable *pass = name.is("identifier") ? name.script().variableOf(name) : nullptr;
  if (pass == nullptr || pass->uses.size() > mostUsesOfPass || llvm::any_of(pass->uses, isWritten))
    return nullptr;
  bool isParameter =
      pass->name.parent().is("required_parameter") || pass->name.field() == "parameter";
  // Any other variable is a second name, and commands may go through the first.
  return isParameter || holdsFreshPass(*pass) ? pass : nullptr;
}

void forgetGroups(pipeline::Run &run) {
  run.groups.clear();
  run.mayHaveMoreGroups = true;
}

} // namespace

void DescriptorReader::applyToPass(Closure use, bool isCertain, pipeline::Run &run) {
  Closure call = use.with(callOn(use.node));
  llvm::StringRef method = methodOf(call.node);
  // Code that is handed the pass may set anything, and bundles unset it all.
  if (!call.node || method == "executeBundles") {
    run.pipeline = nullptr;
    forgetGroups(run);
  } else if (method == "setPipeline") {
    run.pipeline = isCertain
                       ? objectOf<pipeline::Pipeline>(reader_.argument(call, 0, "pipeline").value)
                       : nullptr;
  } else if (method == "setBindGroup") {
    if (pipeline::Count index = reader_.count(reader_.argument(call, 0, "index")))
      run.groups[*index] =
          isCertain ? fieldOf<pipeline::BindGroup>(reader_.argument(call, 1, "bindGroup"))
                    : pipeline::Field<Ref<pipeline::BindGroup>>();
    else
      forgetGroups(run);
  }
}

void DescriptorReader::readRun(Closure call) {
  const Variable *pass = passOf(call.node);
  if (pass == nullptr)
    return;
  pipeline::Run run{.place = methodNameOf(call.node).place(),
                    .mayHaveMoreGroups = !holdsFreshPass(*pass)};

  // What may come between two runs of the call, or at any time, is taken to come last.
  Node loop = loopAround(call.node, *pass);
  std::vector<Node> untimely;
  for (Node use : pass->uses) {
    bool isEarlier = use.span().end <= call.node.span().begin;
    // A function within that of the pass may be called at any time.
    Node around = use.function() != pass->name.function() ? use.function() : Node();
    bool isStored = !callOn(use) && !use.parent().is("arguments");
    if (isEarlier && !isStored && (!around || around.contains(call.node)))
      applyToPass(call.with(use), alwaysPrecedes(callOn(use), call.node), run);
    else if (isEarlier || around || loop.contains(use))
      untimely.push_back(use);
  }
  for (Node use : untimely)
    applyToPass(call.with(use), /*isCertain=*/false, run);
  if (run.pipeline)
    reader_.program().runs.push_back(std::move(run));
}

} // namespace wgsld::host
