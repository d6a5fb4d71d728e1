// Parameters from JSON. Each function moves the strings out of `json`, since one may be a whole
// document, and throws an `Error` that names the member if one is missing or has the wrong type.

#pragma once

#include "protocol/json.h"
#include "protocol/types.h"

namespace wgsld::protocol {

inline void decode(Json & /*json*/, NoParams & /*params*/) {}
void decode(Json &json, InitializeParams &params);
void decode(Json &json, DocumentParams &params);
void decode(Json &json, DocumentPositionParams &params);
void decode(Json &json, DidOpenParams &params);
void decode(Json &json, DidChangeParams &params);
void decode(Json &json, CheckPipelineParams &params);

} // namespace wgsld::protocol
