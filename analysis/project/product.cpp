#include "analysis/project/product.h"

#include "analysis/base/wording.h"
#include "analysis/files/paths.h"
#include "analysis/host/glance.h"
#include "analysis/host/typing.h"
#include "analysis/rust/search.h"
#include "analysis/templates/shaders.h"

namespace wgsld {
namespace {

Diagnostic reportUnjoined(Sources &sources, llvm::StringRef path) {
  std::string reason = sources.whyUnread(path);
  return {.kind = DiagnosticKind::InvalidSetting,
          .severity = Severity::Info,
          .message = format("the settings join `{0}` to this file, but it cannot be read",
                            fileNameOf(path)),
          .help = reason.empty() ? "paths in `prelude` and `modules` are relative to `wgsld.toml`"
                                 : reason};
}

void expand(const TextView &view, const Recipe &recipe, const imports::Setup &setup,
            Product &product) {
  product.shaders = templates::makeShaders(
      {.view = view, .areUnsetFlagsFalse = recipe.areUnsetFlagsFalse}, product.sources, setup);
}

void join(const Recipe &recipe, ProjectLayout &layout, Product &product) {
  TextView view;
  FileId last;
  for (const std::string &path : recipe.join) {
    if (const SourceFile *file = product.sources.read(path)) {
      last = file->id();
      view.appendVerbatim(file->text(), {last, 0});
      view.appendDerived("\n", {last, {file->whole().end, file->whole().end}});
    } else {
      product.refusals.push_back(reportUnjoined(product.sources, path));
    }
  }
  if (last)
    expand(view, recipe, layout.setupOf(last), product);
}

void link(const SourceFile &root, const std::optional<imports::Assignment> &flags,
          const imports::Setup &setup, Product &product) {
  const auto &file = root.parsed<imports::DialectFile>(setup.dialect);
  auto shader = imports::LinkedShader::make(product.sources, root, setup,
                                            flags ? *flags : file.openAssignment(setup.flags));
  product.link = shader.get();
  product.shaders.push_back(std::move(shader));
}

} // namespace

void parseAhead(const SourceFile &file, const imports::Setup &setup) {
  if (isLinked(setup.dialect)) {
    const auto &parsed = file.parsed<imports::DialectFile>(setup.dialect);
    parsed.variant(parsed.openAssignment(setup.flags));
  } else if (isScriptPath(file.path()) && host::mayHoldShaders(file.text()) &&
             host::Script::isWorthParsing(file.text())) {
    file.parsed<host::Script>();
  }
}

std::shared_ptr<Product> make(const Recipe &recipe, Sources sources, ProjectLayout &layout,
                              Product *former) {
  auto product = std::make_shared<Product>(sources);
  const SourceFile *file = sources.hold(recipe.file);
  if (file == nullptr) {
    join(recipe, layout, *product);
  } else if (const imports::Setup &setup = layout.setupOf(recipe.file); isHost(file->language())) {
    host::Findings &findings = *product;
    if (former != nullptr && host::followTyping(*former, product->sources, setup)) {
      findings = std::move(*former);
      return product;
    }
    product->sources.hold(recipe.file);
    auto search = file->language() == Language::Rust ? rust::search : host::search;
    findings = search(*file, product->sources, setup);
  } else if (file->language() != Language::Wgsl || file->refusal()) {
    return product;
  } else if (isLinked(setup.dialect)) {
    link(*file, recipe.flags, setup, *product);
  } else if (setup.dialect == imports::Dialect::Template) {
    TextView view;
    view.appendVerbatim(product->sources.hold(recipe.file)->text(), {recipe.file, 0});
    expand(view, recipe, setup, *product);
  } else {
    bool hasFormer = former != nullptr && !former->shaders.empty();
    product->shaders.push_back(std::make_unique<Shader>(
        *file, setup.conventions, hasFormer ? former->shaders.front().get() : nullptr));
    return product;
  }

  if (former != nullptr)
    for (auto [shader, predecessor] : llvm::zip(product->shaders, former->shaders))
      shader->succeed(*predecessor);
  return product;
}

} // namespace wgsld
