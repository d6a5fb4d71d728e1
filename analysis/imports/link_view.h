// The last step of a link: copies each declaration into the view, with the changes that make plain
// WGSL of it.

#pragma once

#include "analysis/compose/text_view.h"
#include "analysis/imports/linked_items.h"

namespace wgsld::imports {

/// The items must have their names.
TextView writeLinkedView(const Resolver &resolver, const Variant &root, const LinkedItems &items);

} // namespace wgsld::imports
