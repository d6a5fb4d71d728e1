#include "server/lsp/documents.h"

#include "protocol/uri.h"

namespace wgsld {

using llvm::StringRef;

void Documents::show(Document &document, std::string text) {
  FileId file = document.file;
  if (Document *other = std::exchange(active_[file], &document))
    other->waitingText = workspace_.files.read(file)->text();
  workspace_.open({file, workspace_.files.pathOf(file), document.language, std::move(text)},
                  document.path);
}

Documents::Ref Documents::open(const std::string &uri, StringRef languageId, std::string text) {
  endVisit();
  std::optional<std::string> given = protocol::pathOfUri(uri);
  std::string path = given ? normalPath(*given) : "";
  auto document = std::make_shared<Document>(Document{
      uri, path, workspace_.idForDocument(path), chooseLanguage(given.value_or(uri), languageId)});
  open_[protocol::documentKey(uri)] = document;
  show(*document, std::move(text));
  return document;
}

void Documents::activate(Document &document) {
  if (document.waitingText)
    show(document, *std::exchange(document.waitingText, std::nullopt));
}

void Documents::close(Document &document) {
  Ref alive = open_.extract(protocol::documentKey(document.uri)).mapped();
  document.isOpen = false;
  if (document.waitingText)
    return;
  active_.erase(document.file);
  for (const auto &[key, other] : open_)
    if (other->file == document.file) {
      activate(*other);
      return;
    }
  workspace_.close(document.file);
}

Documents::Ref Documents::find(StringRef uri) {
  auto found = open_.find(protocol::documentKey(uri));
  if (found == open_.end())
    return nullptr;
  activate(*found->second);
  return found->second;
}

std::vector<Documents::Ref> Documents::all() const {
  auto documents = llvm::make_second_range(open_);
  return {documents.begin(), documents.end()};
}

FileId Documents::visit(const std::string &uri) {
  if (uri != visitedUri_)
    endVisit();
  std::optional<std::string> given = protocol::pathOfUri(uri);
  if (!given)
    return {};
  std::string path = normalPath(*given);
  workspace_.files.recheck(path);
  FileId file = workspace_.files.find(path);
  if (!file || !workspace_.files.read(file))
    return {};
  if (!active_.contains(file) && file != visited_) {
    endVisit();
    workspace_.places.give(file, path);
    visited_ = file;
    visitedUri_ = uri;
  }
  return file;
}

void Documents::endVisit() {
  workspace_.places.takeBack(std::exchange(visited_, {}));
  visitedUri_.clear();
}

std::string Documents::uriOf(FileId file) {
  if (const Document *document = active_.lookup(file))
    return document->uri;
  if (file == visited_)
    return visitedUri_;
  // An editor that shows a folder through a symbolic link knows its files by that link.
  StringRef path = workspace_.files.pathOf(file);
  auto shown = workspace_.places.inShownFolder(path);
  return protocol::uriOfPath(shown ? joinPath(shown->first, shown->second) : path);
}

std::optional<int32_t> Documents::versionOf(FileId file) const {
  const Document *document = active_.lookup(file);
  return document != nullptr ? document->version : std::nullopt;
}

} // namespace wgsld
