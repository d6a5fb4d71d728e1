// Parameters from JSON. Each function moves the strings out of `json`, since one may be a whole
// document, and throws an `Error` that names the member if one is missing or has the wrong type.

#pragma once

#include "protocol/feature_types.h"
#include "protocol/json.h"
#include "protocol/session_types.h"

namespace wgsld::protocol {

inline void decode(Json & /*json*/, NoParams & /*params*/) {}
void decode(Json &json, InitializeParams &params);
void decode(Json &json, DidChangeConfigurationParams &params);
void decode(Json &json, ConfigurationResult &result);
void decode(Json &json, DidChangeWatchedFilesParams &params);
void decode(Json &json, DidChangeWorkspaceFoldersParams &params);

void decode(Json &json, DocumentParams &params);
void decode(Json &json, DocumentPositionParams &params);
void decode(Json &json, DidOpenParams &params);
void decode(Json &json, DidChangeParams &params);
void decode(Json &json, CheckPipelineParams &params);
void decode(Json &json, DocumentRangeParams &params);
void decode(Json &json, ReferenceParams &params);
void decode(Json &json, RenameParams &params);
void decode(Json &json, CompletionParams &params);
void decode(Json &json, RenameFilesParams &params);
void decode(Json &json, CallsParams &params);
void decode(Json &json, SelectionRangeParams &params);
void decode(Json &json, SemanticTokensDeltaParams &params);
void decode(Json &json, CodeActionParams &params);
void decode(Json &json, FormattingParams &params);
void decode(Json &json, WorkspaceSymbolParams &params);

} // namespace wgsld::protocol
