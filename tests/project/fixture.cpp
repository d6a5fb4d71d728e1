#include "tests/project/fixture.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld::testing {

using llvm::StringRef;

ProjectFixture::ProjectFixture(StringRef marked, StringRef flags)
    : MarkedFiles(marked), flags_(flags),
      context_(Catch::MessageBuilder("INFO", {"", 0}, Catch::ResultWas::Info)
               << marked.take_front(2000).str()) {
  if (!files.contains("/app/Cargo.toml"))
    disk.write("/app/Cargo.toml", "[dependencies]\nwgpu = '30'");
  if (disk.status("/app/lib").kind == FileKind::Folder) {
    disk.write("/app/lib/Cargo.toml", "[package]\nname = 'lib'");
    disk.write("/app/lib/wesl.toml", "root = '.'");
  }
  workspace.places.setShownFolders({"/app"});
  setFlags(flags_);
}

void ProjectFixture::save(const std::string &path, const std::string &text) {
  disk.write(path, text);
  workspace.files.recheck(path);
}

void ProjectFixture::setFlags(StringRef flags) {
  const std::string path = pathOf(settingsFileName);
  save(path, (files.contains(path) ? files.at(path).text : "") + "\n[flags]\n" + flags.str());
  finishSearches();
}

void ProjectFixture::finishSearches() {
  for (const std::string &path : llvm::make_first_range(files))
    workspace.finishSearch(workspace.files.idOf(path));
}

std::string ProjectFixture::text() const {
  std::string all;
  for (const auto &[path, file] : files)
    all += file.text + "\n";
  return all;
}

std::vector<SourceDiagnostic> ProjectFixture::problems() {
  std::vector<SourceDiagnostic> found;
  for (const std::string &path : llvm::make_first_range(files))
    if (languageOfPath(path).value_or(Language::Manifest) != Language::Manifest)
      for (SourceDiagnostic &each : workspace.diagnostics(workspace.files.idOf(path)))
        if (each.severity <= Severity::Warning)
          found.push_back(std::move(each));
  return found;
}

std::vector<SourceAction> ProjectFixture::actions() {
  auto [file, offset] = cursor();
  return codeActions(project, {file, {offset, offset}});
}

void ProjectFixture::checkPlaces(llvm::ArrayRef<SourceSpan> found) {
  size_t placed = 0;
  for (const auto &[path, file] : files) {
    std::vector<Span> spans;
    for (SourceSpan place : found)
      if (workspace.files.pathOf(place.file) == path)
        spans.push_back(place.span);
    CHECK(mark(file.text, spans) == mark(file.text, file.spans));
    placed += spans.size();
  }
  CHECK(placed == found.size());
}

void ProjectFixture::edit(llvm::ArrayRef<SourceEdit> edits) {
  for (const auto &[place, replacement] : llvm::reverse(edits)) {
    std::string path = workspace.files.pathOf(place.file).str();
    save(path, files.at(path).text.replace(place.span.begin, place.span.size(), replacement));
  }
  finishSearches();
}

Texts ProjectFixture::problemsUnderEachSetting() {
  Texts found;
  for (int bits = 0; bits < 8; ++bits) {
    std::string flags =
        format("A = {0}\nB = {1}\nC = {2}", (bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0);
    setFlags(flags);
    for (const SourceDiagnostic &problem : problems())
      found.push_back(format("{0} in {1} with\n{2}", describe(problem.kind).code,
                             workspace.files.pathOf(problem.place.file), flags));
  }
  setFlags(flags_);
  llvm::sort(found);
  return found;
}

void ProjectFixture::editSafely(llvm::ArrayRef<SourceEdit> edits) {
  Texts before = problemsUnderEachSetting();
  edit(edits);
  Texts added;
  std::ranges::set_difference(problemsUnderEachSetting(), before, std::back_inserter(added));
  INFO(text());
  CHECK(added == Texts());
}

void ProjectFixture::checkTyping() {
  constexpr StringRef opening = "code: `";
  auto host = llvm::find_if(
      files, [&](const auto &file) { return StringRef(file.second.text).contains(opening); });
  if (host == files.end())
    return;
  auto problemsAfterInserting = [&](size_t offset, const std::string &typed) {
    auto at = static_cast<uint32_t>(offset);
    edit(SourceEdit{{workspace.files.idOf(host->first), {at, at}}, typed});
    return problems();
  };
  size_t start = host->second.text.find(opening) + opening.size();
  problemsAfterInserting(start, "\n");
  std::vector<SourceDiagnostic> followed = problemsAfterInserting(start, "// typed");
  CHECK(followed == problemsAfterInserting(host->second.text.size(), " "));
}

void checkProblems(const std::string &marked, StringRef codes, StringRef flags) {
  ProjectFixture fixture(marked, flags);
  std::vector<SourceSpan> places;
  std::vector<StringRef> found;
  std::string messages;
  for (const SourceDiagnostic &problem : fixture.problems()) {
    places.push_back(problem.place);
    found.push_back(describe(problem.kind).code);
    messages += problem.message + "\n";
  }
  INFO(messages);
  fixture.checkPlaces(places);
  CHECK(llvm::join(found, " ") == codes.str());
  fixture.checkTyping();
}

void checkAction(StringRef title, const std::string &marked, const std::string &expected) {
  ProjectFixture fixture(marked);
  std::vector<SourceAction> actions = fixture.actions();
  auto chosen = llvm::find_if(
      actions, [&](const auto &each) { return StringRef(each.title).starts_with(title); });
  REQUIRE(chosen != actions.end());
  REQUIRE(chosen->obstacle == "");
  fixture.editSafely(chosen->edits);
  CHECK_THAT(fixture.text(), Catch::Contains(expected));
  CHECK(fixture.problems().empty());
}

void checkDefinition(const std::string &marked) {
  ProjectFixture fixture(marked);
  std::optional<SourceSpan> found = definition(fixture.project, fixture.cursor());
  fixture.checkPlaces(found ? std::vector{*found} : std::vector<SourceSpan>());
}

void checkOccurrences(const std::string &marked) {
  ProjectFixture fixture(marked);
  std::vector<SourceSpan> places;
  for (Reference reference : references(fixture.project, fixture.cursor()).found)
    places.push_back(reference.place);
  fixture.checkPlaces(places);

  llvm::Expected<std::vector<SourceEdit>> edits =
      rename(fixture.project, fixture.cursor(), "renamed");
  REQUIRE((edits ? "" : llvm::toString(edits.takeError())) == "");
  places.clear();
  for (const SourceEdit &edit : *edits)
    places.push_back(edit.place);
  fixture.checkPlaces(places);
  fixture.editSafely(*edits);
  CHECK(fixture.problems().empty());
}

void checkLabels(const std::string &marked, const std::string &firstLabels) {
  ProjectFixture fixture(marked);
  std::string labels;
  for (const Completion &item : complete(fixture.project, fixture.cursor()).items)
    labels += item.label + " ";
  CHECK_THAT(labels + "$ ", Catch::StartsWith(firstLabels + " "));
}

} // namespace wgsld::testing
