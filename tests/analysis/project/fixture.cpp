#include "tests/analysis/project/fixture.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::testing {

using llvm::StringRef;

ProjectFixture::ProjectFixture(StringRef marked, imports::Flags flags)
    : flags_(std::move(flags)),
      context_(Catch::MessageBuilder("INFO", {"", 0}, Catch::ResultWas::Info)
               << marked.take_front(2000).str()) {
  std::string all = (marked.starts_with("--- ") ? "\n" + marked : "\n--- main.ts\n" + marked).str();
  for (StringRef file : llvm::drop_begin(llvm::split(all, "\n--- "))) {
    auto [name, text] = file.split('\n');
    std::string path = "/app/" + name.str();
    files_.emplace(path, MarkedText(text));
    if (text.contains("‸"))
      cursorPath_ = path;
    if (!path.ends_with(".wesl"))
      project.add(path);
  }
  project.update();
}

std::optional<std::string> ProjectFixture::read(StringRef path) {
  auto file = files_.find(path.str());
  return file == files_.end() ? std::nullopt : std::optional(file->second.text);
}

imports::Setup ProjectFixture::setupOf(StringRef path) {
  return {Target::Wgpu, imports::dialectOf(path, read(path).value_or(""), Target::Wgpu, false),
          flags_, catalogFor(path)};
}

std::shared_ptr<const imports::Catalog> ProjectFixture::catalogFor(StringRef /*path*/) {
  auto catalog = std::make_shared<imports::Catalog>();
  for (const auto &[path, file] : files_) {
    bool isLibrary = path.starts_with("/app/lib/");
    if (path.ends_with("sl"))
      catalog->add(path, isLibrary ? "lib" : "/app", isLibrary ? "/app/lib" : "/app",
                   imports::definedImportPath(file.text));
  }
  return catalog;
}

std::string ProjectFixture::text() const {
  std::string all;
  for (const auto &[path, file] : files_)
    all += file.text + "\n";
  return all;
}

void ProjectFixture::checkPlaces(llvm::ArrayRef<SourceSpan> found) const {
  for (const auto &[path, file] : files_) {
    std::vector<Span> spans;
    for (SourceSpan place : found)
      if (place.file == path)
        spans.push_back(place.span);
    CHECK(mark(file.text, spans) == mark(file.text, file.spans));
  }
}

void ProjectFixture::edit(llvm::ArrayRef<SourceEdit> edits) {
  for (const auto &[place, text] : llvm::reverse(edits)) {
    files_.at(place.file.str()).text.replace(place.span.begin, place.span.size(), text);
    project.invalidate(place.file);
  }
  project.update();
}

std::vector<SourceDiagnostic> ProjectFixture::problems() {
  std::vector<SourceDiagnostic> found;
  for (const auto &[path, file] : files_)
    for (SourceDiagnostic &each : diagnostics(project, path))
      if (each.diagnostic.severity <= Severity::Warning)
        found.push_back(std::move(each));
  return found;
}

void checkProblems(const std::string &marked, StringRef codes, imports::Flags flags) {
  ProjectFixture fixture(marked, std::move(flags));
  std::vector<SourceSpan> places;
  std::vector<StringRef> found;
  std::string messages;
  for (const SourceDiagnostic &problem : fixture.problems()) {
    places.push_back(problem.place());
    found.push_back(describe(problem.diagnostic.kind).code);
    messages += problem.diagnostic.message + "\n";
  }
  INFO(messages);
  fixture.checkPlaces(places);
  CHECK(llvm::join(found, " ") == codes.str());
}

void checkAction(StringRef title, const std::string &marked, const std::string &expected) {
  ProjectFixture fixture(marked);
  Spot at = fixture.cursor();
  std::vector<SourceAction> actions = codeActions(at.project, at.path, {at.offset, at.offset});
  auto chosen = llvm::find_if(
      actions, [&](const auto &each) { return StringRef(each.title).starts_with(title); });
  REQUIRE(chosen != actions.end());
  fixture.edit(chosen->edits);
  CHECK_THAT(fixture.text(), Catch::Contains(expected));
  CHECK(fixture.problems().empty());
}

void checkDefinition(const std::string &marked) {
  ProjectFixture fixture(marked);
  std::optional<SourceSpan> found = definition(fixture.cursor());
  fixture.checkPlaces(found ? std::vector{*found} : std::vector<SourceSpan>());
}

void checkOccurrences(const std::string &marked) {
  ProjectFixture fixture(marked);
  std::vector<SourceSpan> places;
  for (SourceReference reference : references(fixture.cursor()).found)
    places.push_back(reference.place);
  fixture.checkPlaces(places);

  llvm::Expected<std::vector<SourceEdit>> edits = rename(fixture.cursor(), "renamed");
  REQUIRE((edits ? "" : llvm::toString(edits.takeError())) == "");
  places.clear();
  for (const SourceEdit &edit : *edits)
    places.push_back(edit.place);
  fixture.checkPlaces(places);
  fixture.edit(*edits);
  CHECK(fixture.problems().empty());
}

void checkLabels(const std::string &marked, const std::string &firstLabels) {
  ProjectFixture fixture(marked);
  std::string labels;
  for (const Completion &item : complete(fixture.cursor()).items)
    labels += item.label + " ";
  CHECK_THAT(labels + "$ ", Catch::StartsWith(firstLabels + " "));
}

} // namespace wgsld::testing
