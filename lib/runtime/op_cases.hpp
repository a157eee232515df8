// A switch over operators has no `default:`, so that the compiler names each one that a new operator is missing from.
#pragma once

#include "plotc/operators.hpp"

// The operators that `compute` works out, written `case PLOTC_COMPUTED_OPS:`.
// clang-format off
// NOLINTNEXTLINE(bugprone-macro-parentheses): it stands for labels, and is no expression
#define PLOTC_COMPUTED_OPS \
    Op::Not: case Op::Negate: case Op::Abs: case Op::Floor: case Op::Ceil: \
    case Op::Round: case Op::Add: case Op::Subtract: case Op::Multiply: case Op::Divide: \
    case Op::Remainder: case Op::Equal: case Op::NotEqual: case Op::Less: case Op::LessEqual: \
    case Op::Greater: case Op::GreaterEqual: case Op::Min: case Op::Max: case Op::Vec2: \
    case Op::Clamp: case Op::Vec3: case Op::In: case Op::NotIn: case Op::Count

// All the others but `and`, `or` and `random`: whoever works on values alone has nothing to do with these.
// NOLINTNEXTLINE(bugprone-macro-parentheses): as above
#define PLOTC_OTHER_OPS \
    Op::Bool: case Op::Int: case Op::Float: case Op::String: case Op::Text: case Op::Case: case Op::Link: \
    case Op::Get: case Op::Visits: case Op::Seen: case Op::Call: case Op::Format: case Op::FormatText: \
    case Op::Yarn: case Op::Turn: case Op::Shown: case Op::Set: case Op::Argument: case Op::Apply
// clang-format on
