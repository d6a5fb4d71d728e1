#pragma once

#include "analysis/pipeline/description.h"

namespace wgsld::pipeline {

void shiftPlaces(FieldSite &site, const Shift &shift);
void shiftPlaces(Program &program, const Shift &shift);

} // namespace wgsld::pipeline
