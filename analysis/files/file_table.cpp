#include "analysis/files/file_table.h"

#include "analysis/files/paths.h"

#include "llvm/ADT/STLExtras.h"

namespace wgsld {
namespace {

using llvm::StringRef;

/// Other files come and go without changing a listing, as editors' drafts and build products do.
bool isListed(const FolderEntry &entry) {
  return entry.isLink || entry.kind == FileKind::Folder || entry.name == ignoreFileName ||
         (entry.kind == FileKind::File && languageOfPath(entry.name));
}

/// Visits the values at a path and below it, in a map by paths.
void forEachFrom(auto &map, StringRef path, auto visit) {
  for (auto next = map.lower_bound(std::string_view(path));
       next != map.end() && StringRef(next->first).starts_with(path); ++next)
    if (next->first == path || isWithin(path, next->first))
      visit(next->second);
}

} // namespace

FileId FileTable::intern(StringRef realPath) {
  auto [known, isNew] = ids_.try_emplace(realPath.str(), entries_.size());
  if (isNew)
    entries_.emplace_back(*this, known->second, known->first);
  return known->second;
}

FileId FileTable::childOf(FileId folder, StringRef name) {
  return intern((pathOf(folder).rtrim('/') + "/" + name).str());
}

/// What is missing would be made in the real place of the nearest folder that exists.
FileId FileTable::resolve(StringRef path, FileKind kind) {
  for (StringRef existing = kind == FileKind::Missing ? folderOf(path) : path; !existing.empty();
       existing = folderOf(existing))
    if (llvm::ErrorOr<std::string> real = disk_.realPath(existing))
      return intern(joinPath(*real, path.substr(existing.size())));
  return intern(path);
}

FileTable::Lookup &FileTable::lookUp(StringRef path) {
  auto known = lookups_.find(std::string_view(path));
  if (known == lookups_.end()) {
    known = lookups_.try_emplace(path.str(), *this).first;
    Lookup &lookup = known->second;
    lookup.path = known->first;
    lookup.status = disk_.status(path);
    lookup.target = resolve(path, lookup.status.kind);
    paths_.elements.push_back(&lookup);
  }
  known->second.noteRead();
  return known->second;
}

FileKind FileTable::kindAt(StringRef path) {
  const Lookup &lookup = lookUp(path);
  return isOpen(lookup.target) ? FileKind::File : lookup.status.kind;
}

FileId FileTable::find(StringRef path) {
  return kindAt(path) == FileKind::File ? idOf(path) : FileId();
}

bool FileTable::load(Entry &entry) {
  if (!entry.readStatus)
    files_.elements.push_back(&entry);
  // The status comes first, so that a change during the reading shows in the next one.
  entry.readStatus = disk_.status(entry.path);
  llvm::ErrorOr<std::string> bytes = entry.readStatus->kind == FileKind::Other
                                         ? std::make_error_code(std::errc::not_supported)
                                         : disk_.read(entry.path, SourceFile::maxSize);
  entry.error = bytes.getError();
  if (!bytes) {
    entry.contents.reset();
    return std::exchange(entry.hash, 0) != 0;
  }
  SourceFile fresh =
      SourceFile::decode(entry.id, entry.path, chooseLanguage(entry.path), std::move(*bytes));
  uint64_t formerHash = std::exchange(entry.hash, fresh.hash());
  if (!entry.contents)
    held_.push_back(&entry);
  if (!entry.contents || entry.hash != formerHash)
    entry.contents = std::make_shared<SourceFile>(std::move(fresh));
  return entry.hash != formerHash;
}

std::shared_ptr<const SourceFile> FileTable::read(FileId file) {
  Entry &entry = entries_[file.index];
  if (!entry.contents && !entry.error && !entry.path.empty()) {
    bool wasRead = entry.readStatus.has_value();
    // Telling the readers now could free what the request is still using.
    entry.hasUntoldChange |= load(entry) && wasRead;
  }
  entry.noteRead();
  return entry.contents;
}

std::shared_ptr<const SourceFile> FileTable::readOnce(FileId file) {
  Entry &entry = entries_[file.index];
  bool wasHeld = entry.contents != nullptr;
  std::shared_ptr<const SourceFile> contents = read(file);
  if (!wasHeld && contents) {
    entry.contents.reset();
    held_.pop_back();
  }
  return contents;
}

bool FileTable::loadListing(Entry &entry) {
  if (!entry.listedStatus)
    folders_.elements.push_back(&entry);
  entry.listedStatus = disk_.status(entry.path);
  llvm::ErrorOr<std::vector<FolderEntry>> found = disk_.list(entry.path);
  entry.error = found.getError();
  std::vector<FolderEntry> listing = found ? std::move(*found) : std::vector<FolderEntry>();
  std::erase_if(listing, std::not_fn(isListed));
  llvm::sort(listing);
  if (listing == entry.listing)
    return false;
  std::vector<FolderEntry> gone;
  std::ranges::set_difference(entry.listing, listing, std::back_inserter(gone));
  entry.listing = std::move(listing);
  // If only the case of a name has changed, the old path may still work, with the same status.
  for (const FolderEntry &each : gone)
    forEachFrom(lookups_, joinPath(entry.path, each.name), [&](Lookup &lookup) {
      if (retarget(lookup))
        lookup.noteChange();
    });
  return true;
}

bool FileTable::retarget(Lookup &lookup) {
  FileId target = resolve(lookup.path, lookup.status.kind);
  return std::exchange(lookup.target, target) != target;
}

llvm::ArrayRef<FolderEntry> FileTable::list(FileId folder) {
  Entry &entry = entries_[folder.index];
  if (!entry.listedStatus)
    loadListing(entry);
  entry.noteRead();
  return entry.listing;
}

FileId FileTable::twinOf(FileId file) const {
  const std::optional<FileStatus> &own = entries_[file.index].readStatus;
  if (!own || own->kind != FileKind::File)
    return {};
  for (const Entry *other : files_.elements)
    if (other->id != file && other->readStatus->kind == FileKind::File &&
        other->readStatus->identity == own->identity)
      return other->id;
  return {};
}

FileId FileTable::addUnsaved() {
  if (freeUnsaved_.empty())
    return entries_.emplace_back(*this, FileId(entries_.size()), "").id;
  FileId reused = freeUnsaved_.back();
  freeUnsaved_.pop_back();
  return reused;
}

/// A document that is not on disk is found only while it is open.
void FileTable::noteOpenOrClosed(const Entry &entry) {
  for (Lookup *lookup : paths_.elements)
    if (lookup->target == entry.id && lookup->status.kind != FileKind::File)
      lookup->noteChange();
}

void FileTable::open(SourceFile contents) {
  Entry &entry = entries_[contents.id().index];
  uint64_t formerHash = entry.isOpen ? entry.contents->hash() : entry.hash;
  bool isSame = formerHash != 0 && formerHash == contents.hash();
  if (!isSame || !entry.contents)
    entry.contents = std::make_shared<SourceFile>(std::move(contents));
  if (!isSame)
    entry.noteChange();
  entry.error = {};
  if (!std::exchange(entry.isOpen, true) && !entry.path.empty())
    noteOpenOrClosed(entry);
}

void FileTable::edit(FileId file, Span replaced, StringRef replacement) {
  Entry &entry = entries_[file.index];
  SourceFile::edit(entry.contents, replaced, replacement);
  entry.noteChange();
}

void FileTable::close(FileId file) {
  Entry &entry = entries_[file.index];
  entry.isOpen = false;
  if (entry.path.empty()) {
    entry.contents.reset();
    entry.noteChange();
    freeUnsaved_.push_back(file);
    return;
  }
  entry.hash = entry.contents->hash();
  held_.push_back(&entry);
  if (load(entry))
    entry.noteChange();
  noteOpenOrClosed(entry);
}

bool FileTable::recheck(Entry &entry, bool trustsStatus) {
  bool hasChanged = std::exchange(entry.hasUntoldChange, false);
  bool isText = entry.readStatus && !entry.isOpen;
  if (isText || entry.listedStatus) {
    FileStatus now = disk_.status(entry.path);
    if (isText && !(trustsStatus && now.showsNoChangeSince(*entry.readStatus)))
      hasChanged |= load(entry);
    if (entry.listedStatus && !(trustsStatus && now.showsNoChangeSince(*entry.listedStatus)))
      hasChanged |= loadListing(entry);
  }
  if (hasChanged)
    entry.noteChange();
  return hasChanged;
}

bool FileTable::recheck(Lookup &lookup) {
  FileStatus former = std::exchange(lookup.status, disk_.status(lookup.path));
  bool isSameKind = lookup.status.kind == former.kind;
  // A link may stay as it is while the folder that it leads to is moved.
  bool isDirect = pathOf(lookup.target) == lookup.path;
  if (isSameKind && isDirect && lookup.status.identity == former.identity)
    return false;
  if (!retarget(lookup) && isSameKind)
    return false;
  lookup.noteChange();
  // Else a file that was missing would now be found, and still could not be read.
  recheck(entries_[lookup.target.index], /*trustsStatus=*/true);
  return true;
}

bool FileTable::recheck(StringRef path) {
  bool hasChanged = false;
  auto recheckLookup = [&](Lookup &lookup) { hasChanged |= recheck(lookup); };
  auto recheckFrom = [&](StringRef start) {
    forEachFrom(lookups_, start, recheckLookup);
    forEachFrom(ids_, start, [&](FileId file) {
      hasChanged |= recheck(entries_[file.index], /*trustsStatus=*/pathOf(file) != start);
    });
    // The folders on the way may be new too.
    for (StringRef folder = folderOf(start); !folder.empty(); folder = folderOf(folder)) {
      if (auto lookup = lookups_.find(std::string_view(folder)); lookup != lookups_.end())
        recheckLookup(lookup->second);
      if (auto id = ids_.find(std::string_view(folder)); id != ids_.end())
        hasChanged |= recheck(entries_[id->second.index], /*trustsStatus=*/true);
    }
  };
  recheckFrom(path);
  if (StringRef real = pathOf(resolve(path, disk_.status(path).kind)); real != path)
    recheckFrom(real);
  return hasChanged;
}

bool FileTable::recheckSome() {
  constexpr size_t stepsInEachRound = 50;
  bool hasChanged = false;
  auto advance = [&](auto &round, auto... arguments) {
    for (size_t step = 0; step < std::min(stepsInEachRound, round.elements.size()); ++step)
      hasChanged |= recheck(*round.elements[round.next++ % round.elements.size()], arguments...);
  };
  advance(paths_);
  advance(folders_, /*trustsStatus=*/true);
  advance(files_, /*trustsStatus=*/true);
  return hasChanged;
}

bool FileTable::rereadHeld() {
  bool hasChanged = false;
  for (Entry *entry : std::vector(held_))
    hasChanged |= entry->contents && recheck(*entry, /*trustsStatus=*/false);
  return hasChanged;
}

bool FileTable::recheckAll() {
  bool hasChanged = false;
  for (Lookup *lookup : paths_.elements)
    hasChanged |= recheck(*lookup);
  // NOLINTNEXTLINE(modernize-loop-convert): a recheck may add entries.
  for (size_t index = 0; index < entries_.size(); ++index)
    hasChanged |= recheck(entries_[index], /*trustsStatus=*/true);
  return hasChanged;
}

void FileTable::release(size_t bytesKept) {
  llvm::sort(held_);
  held_.erase(llvm::unique(held_), held_.end());
  std::erase_if(held_, [](const Entry *entry) { return !entry->contents || entry->isOpen; });
  size_t bytesHeld = 0;
  for (const Entry *entry : held_)
    bytesHeld += entry->contents->bytes().size();
  if (bytesHeld <= bytesKept)
    return;
  for (Entry *entry : held_)
    if (entry->contents.use_count() == 1)
      entry->contents.reset();
}

} // namespace wgsld
