#pragma once

#include "server/workspace/document.h"

#include "llvm/ADT/StringMap.h"

#include <memory>

namespace wgsld {

struct OpenDocument {
  /// As the client spelled it when it opened the document.
  std::string uri;
  std::optional<int32_t> version;
  std::shared_ptr<Document> document;
};

/// The documents that a client can name: those it has open, over the files on disk. Any spelling
/// of a URI finds its document.
class Workspace {
public:
  explicit Workspace(protocol::PositionEncoding encoding = protocol::PositionEncoding::Utf16)
      : encoding_(encoding) {}

  /// Replaces a document that is already open.
  void open(const std::string &uri, std::optional<int32_t> version, std::string text);
  void close(llvm::StringRef uri);

  OpenDocument *findOpen(llvm::StringRef uri);

  /// The open document, or else the file as it is on disk now; null if there is neither. Files are
  /// not cached, since not every client reports changes to them.
  std::shared_ptr<Document> find(llvm::StringRef uri);

private:
  protocol::PositionEncoding encoding_;
  llvm::StringMap<OpenDocument> open_;
};

} // namespace wgsld
