#include "analysis/host/shader_maker.h"

namespace wgsld::host {
namespace {

Trust trustAfter(Handling handling, Trust trust) {
  if (handling == Handling::Rewritten)
    return Trust::None;
  return handling == Handling::Extended ? std::max(trust, Trust::Snippet) : trust;
}

} // namespace

Shader *ShaderMaker::add(const Text &text, Trust trust, bool reachesCompiler,
                         llvm::StringRef receiver) {
  if (text.view->text().trim(" \t\r\n\xFF").empty())
    return nullptr;
  TextRecord::Making making{.view = text.view,
                            .trust = trustAfter(text.handling, trust),
                            .isPassedAsIs = reachesCompiler && text.handling == Handling::AsIs,
                            .receiver = receiver.str()};
  Sources pasted = sources_.anew();
  for (auto &shader : templates::makeShaders(making.describe(*making.view), pasted, setup_))
    making.shaders.push_back(keepUnlessKnown(std::move(shader)));
  sources_.repeat(pasted);
  llvm::append_range(making.pasted, pasted.fileIds());
  return record_.makings.emplace_back(std::move(making)).shaders.front();
}

/// One call is seen again within each call of its function, mostly with the same text.
Shader *ShaderMaker::keepUnlessKnown(std::unique_ptr<Shader> shader) {
  std::vector<Shader *> &similar =
      similar_[{shader->map().toSource(Span()), llvm::hash_value(shader->text())}];
  auto same = llvm::find_if(similar, [&](const Shader *other) { return other->isSameAs(*shader); });
  return same != similar.end()
             ? *same
             : similar.emplace_back(shaders_.emplace_back(std::move(shader)).get());
}

llvm::StringRef ShaderMaker::read(std::shared_ptr<const TextView> view) {
  return record_.looks.emplace_back(TextRecord::Look{std::move(view)}).view->text();
}

bool ShaderMaker::ask(std::shared_ptr<const TextView> view, bool (*question)(llvm::StringRef)) {
  bool answer = question(view->text());
  record_.looks.push_back({std::move(view), question});
  return answer;
}

} // namespace wgsld::host
