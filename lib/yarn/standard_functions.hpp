// The functions that every Yarn game has.
#pragma once

#include "plotc/yarn.hpp"
#include "yarn/program.hpp"

namespace plotc::yarn {

struct StandardFunction {
    std::string_view name;
    YarnOp op;
    TypeId result;
    std::array<TypeId, 2> parameters{}; ///< As many as the operation takes; Mistake stands for any type.
};

inline constexpr std::array<StandardFunction, 22> standard_functions{{
    {"visited", YarnOp::Visits, TypeId::Bool, {TypeId::String}},
    {"visited_count", YarnOp::Visits, TypeId::Number, {TypeId::String}},
    {"has_any_content", YarnOp::HasContent, TypeId::Bool, {TypeId::String}},
    {"random", YarnOp::Random, TypeId::Number},
    {"random_range", YarnOp::RandomRange, TypeId::Number, {TypeId::Number, TypeId::Number}},
    // In spite of its name, Yarn Spinner draws whole steps for this one too.
    {"random_range_float", YarnOp::RandomRange, TypeId::Number, {TypeId::Number, TypeId::Number}},
    {"dice", YarnOp::Dice, TypeId::Number, {TypeId::Number}},
    {"min", YarnOp::Min, TypeId::Number, {TypeId::Number, TypeId::Number}},
    {"max", YarnOp::Max, TypeId::Number, {TypeId::Number, TypeId::Number}},
    {"round", YarnOp::Round, TypeId::Number, {TypeId::Number}},
    {"round_places", YarnOp::RoundPlaces, TypeId::Number, {TypeId::Number, TypeId::Number}},
    {"floor", YarnOp::Floor, TypeId::Number, {TypeId::Number}},
    {"ceil", YarnOp::Ceil, TypeId::Number, {TypeId::Number}},
    {"inc", YarnOp::Increase, TypeId::Number, {TypeId::Number}},
    {"dec", YarnOp::Decrease, TypeId::Number, {TypeId::Number}},
    {"decimal", YarnOp::Fraction, TypeId::Number, {TypeId::Number}},
    {"int", YarnOp::Truncate, TypeId::Number, {TypeId::Number}},
    {"string", YarnOp::ToText, TypeId::String},
    {"number", YarnOp::ToNumber, TypeId::Number},
    {"bool", YarnOp::ToBool, TypeId::Bool},
    {"format_invariant", YarnOp::ToText, TypeId::String, {TypeId::Number}},
    {"format", YarnOp::Format, TypeId::String, {TypeId::String}},
}};

} // namespace plotc::yarn
