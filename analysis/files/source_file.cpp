#include "analysis/files/source_file.h"

#include "analysis/base/lines.h"
#include "analysis/base/wording.h"
#include "analysis/files/encoding.h"

#include "llvm/Support/xxhash.h"

#include <atomic>
#include <stdexcept>

namespace wgsld {

using llvm::StringRef;

UnchangedEnds UnchangedEnds::between(StringRef before, StringRef after) {
  // Whole blocks are compared first, since the library does that many bytes at a time.
  constexpr size_t steps[] = {256, 1};
  size_t shared = std::min(before.size(), after.size());
  size_t prefix = 0;
  for (size_t step : steps)
    while (prefix + step <= shared && before.substr(prefix, step) == after.substr(prefix, step))
      prefix += step;
  size_t suffix = 0;
  for (size_t step : steps)
    while (prefix + suffix + step <= shared &&
           before.drop_back(suffix).take_back(step) == after.drop_back(suffix).take_back(step))
      suffix += step;
  return {static_cast<uint32_t>(prefix), static_cast<uint32_t>(suffix)};
}

SourceFile::SourceFile(FileId id, StringRef path, Language language, std::string text)
    : id_(id), path_(path), language_(language), bytes_(std::move(text)) {
  startRevision();
}

void SourceFile::startRevision() {
  static std::atomic<uint64_t> lastRevision = 0;
  revision_ = ++lastRevision;
  parses_.clear();
  // The text is kept even so, because a later edit may bring it back within the limit.
  refusal_.reset();
  if (bytes_.size() > maxSize)
    refusal_ = {.kind = DiagnosticKind::LimitExceeded,
                .message =
                    format("this file is larger than the limit of {0} MiB, so it is not checked",
                           maxSize >> 20)};
}

SourceFile SourceFile::decode(FileId id, StringRef path, Language language, std::string bytes) {
  SourceFile file(id, path, language, std::move(bytes));
  if (file.refusal_) {
    file.decodedSize_ = 0;
    return file;
  }
  file.hasByteOrderMark_ = file.bytes().starts_with(utf8ByteOrderMark);
  if (file.hasByteOrderMark_)
    file.bytes_.erase(0, utf8ByteOrderMark.size());
  file.refusal_ = findEncodingProblem(file.bytes_);
  if (file.refusal_)
    file.decodedSize_ = file.refusal_->span.begin;
  return file;
}

uint64_t SourceFile::hash() const {
  // A `hash_code` has only 32 bits in WebAssembly.
  return llvm::xxh3_64bits(bytes_) ^ llvm::hash_combine(language_, hasByteOrderMark_, decodedSize_);
}

std::optional<UnchangedEnds> SourceFile::unchangedSince(uint64_t revision) const {
  UnchangedEnds ends{UINT32_MAX, UINT32_MAX};
  for (const auto &[formerRevision, unchanged] : llvm::reverse(log_)) {
    ends = {std::min(ends.prefix, unchanged.prefix), std::min(ends.suffix, unchanged.suffix)};
    if (formerRevision == revision)
      return ends;
  }
  return std::nullopt;
}

void SourceFile::edit(std::shared_ptr<SourceFile> &file, Span replaced, StringRef replacement) {
  constexpr size_t mostLogged = 32;
  StringRef text = file->text();
  if (text.size() - replaced.size() + replacement.size() > UINT32_MAX)
    throw std::length_error("the edit takes the document past the limit of 4 GiB");
  // Some clients send the whole text for every keystroke.
  UnchangedEnds ends =
      UnchangedEnds::between(text.slice(replaced.begin, replaced.end), replacement);
  ends.prefix += replaced.begin;
  ends.suffix += text.size() - replaced.end;

  if (file.use_count() > 1)
    file = std::make_shared<SourceFile>(*file);
  if (file->log_.size() == mostLogged)
    file->log_.erase(file->log_.begin());
  file->log_.push_back({file->revision_, ends});
  file->bytes_.replace(replaced.begin, replaced.size(), replacement);
  file->startRevision();
}

} // namespace wgsld
