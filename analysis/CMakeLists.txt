# Each layer may use only those above it.

wgsld_library(base SOURCES base/diagnostic_kind.cpp base/wording.cpp)

find_package(Perl REQUIRED)
add_custom_command(
  OUTPUT identifier_ranges.inc
  COMMAND ${PERL_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/syntax/identifier_ranges.pl
          identifier_ranges.inc
  DEPENDS syntax/identifier_ranges.pl)

wgsld_library(syntax
  SOURCES identifier_ranges.inc syntax/lexer.cpp syntax/parse_declaration.cpp
          syntax/parse_expression.cpp syntax/parse_statement.cpp syntax/parser.cpp syntax/token.cpp
          syntax/token_stream.cpp syntax/tree.cpp
  DEPENDS base)
target_include_directories(wgsld_syntax SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

wgsld_library(types
  SOURCES types/conversion.cpp types/enumerants.cpp types/extensions.cpp types/shader_io.cpp
          types/type_name.cpp types/type_store.cpp
  DEPENDS syntax)

wgsld_library(eval
  SOURCES eval/bits.cpp eval/constant_store.cpp eval/geometry.cpp eval/literal.cpp eval/math.cpp
          eval/number.cpp eval/operators.cpp
  DEPENDS types)
# A fused multiply-add would round differently from the browser.
target_compile_options(wgsld_eval PRIVATE -ffp-contract=off)

wgsld_library(builtins
  SOURCES builtins/builtin.cpp builtins/collective_rows.cpp builtins/memory_rows.cpp
          builtins/numeric_rows.cpp builtins/operator_rows.cpp builtins/overload.cpp
          builtins/predeclared.cpp builtins/rules.cpp builtins/signature.cpp
          builtins/texture_rows.cpp
  DEPENDS eval)

wgsld_library(check
  SOURCES check/accessors.cpp check/address_spaces.cpp check/attribute_kind.cpp
          check/attributes.cpp check/builtin_calls.cpp check/calls.cpp check/checker.cpp
          check/constructors.cpp check/directives.cpp check/expressions.cpp check/functions.cpp
          check/names.cpp check/reporter.cpp check/scopes.cpp check/shader_interface.cpp
          check/stages.cpp check/statements.cpp check/structs.cpp check/type_expressions.cpp
          check/variables.cpp
  DEPENDS builtins)

wgsld_library(flow
  SOURCES flow/behaviours.cpp flow/flow.cpp flow/memory_use.cpp flow/stage_use.cpp
          flow/uniformity.cpp flow/uniformity_expressions.cpp flow/uniformity_statements.cpp
  DEPENDS check)

wgsld_library(module
  SOURCES module/analysis.cpp module/dependency_order.cpp module/module.cpp module/module_rules.cpp
          module/name_index.cpp module/outline.cpp module/pipeline.cpp module/pipeline_constants.cpp
          module/pipeline_evaluation.cpp module/publish.cpp module/reach.cpp
          module/resolve_finding.cpp module/structure_rules.cpp
  DEPENDS flow)

wgsld_library(ide
  SOURCES ide/definition.cpp ide/hover.cpp ide/presentation.cpp ide/struct_layout.cpp ide/words.cpp
  DEPENDS module)
