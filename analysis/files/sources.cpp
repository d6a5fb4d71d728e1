#include "analysis/files/sources.h"

#include "analysis/base/wording.h"
#include "analysis/files/paths.h"

namespace wgsld {

const SourceFile *Sources::hold(FileId file) {
  if (!file)
    return nullptr;
  auto [held, isNew] = held_.try_emplace(file);
  if (isNew) {
    drafts_->noteRead();
    held->second = drafts_->files.contains(file) ? drafts_->files.lookup(file) : table_->read(file);
  }
  return held->second.get();
}

const SourceFile *Sources::read(FileId file) {
  const SourceFile *contents = hold(file);
  return contents != nullptr && !contents->refusal() ? contents : nullptr;
}

bool Sources::repeat(const Sources &other) {
  for (FileId file : other.fileIds())
    hold(file);
  return llvm::all_of(other.found_,
                      [&](const auto &found) { return find(found.first()) == found.second; });
}

std::string Sources::whyUnread(FileId file) {
  const SourceFile *contents = hold(file);
  if (contents == nullptr || !contents->refusal())
    return "";
  return format("in `{0}`, {1}", fileNameOf(contents->path()), contents->refusal()->message);
}

} // namespace wgsld
