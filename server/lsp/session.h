#pragma once

#include "protocol/dispatcher.h"
#include "server/workspace/workspace_project.h"

namespace wgsld {

/// A file that a request names, with the means to ask about it.
struct Subject {
  const Document &document() const { return file->document; }
  uint32_t offsetOf(protocol::Position position) const { return document().offsetOf(position); }
  protocol::Range rangeOf(Span span) const { return document().rangeOf(span); }

  /// False if the file holds no WGSL that can be analysed.
  explicit operator bool() const { return queries != nullptr; }
  Queries *operator->() const { return queries.get(); }

  FileRef file;
  std::unique_ptr<Queries> queries;
};

/// What the handlers of one conversation share.
struct Session {
  explicit Session(protocol::Dispatcher &dispatcher);
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;

  // These throw the error that the client is to get.
  FileRef openFile(const std::string &uri) const;
  FileRef file(const std::string &uri);
  /// Its own module, if it has one, is up to date.
  FileRef analysedFile(const std::string &uri);
  Subject subject(const std::string &uri, Patience patience = Patience::Brief);

  void warn(const std::string &message);

  protocol::Dispatcher &dispatcher;
  protocol::ClientCapabilities client;
  Workspace workspace;
  SettingsStore settings;
  WorkspaceProject project{workspace, settings};
  /// The last full answer for each open file, by its name, against which a delta is made.
  llvm::StringMap<protocol::SemanticTokens> sentTokens;
  /// For results and progress, whose ids are never used twice.
  uint64_t idsGiven = 0;
};

} // namespace wgsld
