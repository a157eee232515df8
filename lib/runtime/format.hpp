// The layout of a binary bundle, written once for both directions: each `transfer` lists a record's fields in file
// order, and `io` either reads or writes them. docs/bundle.md is the same in prose.
#pragma once

#include "plotc/operators.hpp"

#include <array>
#include <type_traits>

namespace plotc::format {

/// The line ends and the control character get mangled by a text-mode transfer, which then shows at once.
inline constexpr std::string_view magic{"PLOTB\r\n\x1a"};
/// The newest that this version reads.
inline constexpr std::uint32_t version = 3;

/// The oldest format whose runtimes play `bundle` rightly, which is the one that it is written in.
std::uint32_t version_for(const Bundle& bundle);

inline constexpr std::size_t version_offset = 8;
inline constexpr std::size_t flags_offset = 12;
inline constexpr std::size_t checksum_offset = 16;
inline constexpr std::size_t size_offset = 20;
inline constexpr std::size_t section_count_offset = 24;
inline constexpr std::size_t header_size = 28;
inline constexpr std::size_t section_entry_size = 12;

enum Section : std::uint8_t { Pool, Declarations, Graphs, Steps, Code, TextIds, Texts, SectionCount };
inline constexpr std::array<std::string_view, SectionCount> section_tags{"POOL", "DECL", "GRPH", "STEP",
                                                                         "CODE", "TXID", "TEXT"};

/// A bundle that names no language has neither of these. It has a `locale_tag` section for each locale, in order.
inline constexpr std::string_view languages_tag = "LANG";
inline constexpr std::string_view locale_tag = "LOCL";

/// Format 3 has this too. What a later feature needs goes in a section of its own, or at the end of this one.
inline constexpr std::string_view additions_tag = "MORE";

/// The CRC-32 of zlib, PNG and Unity, continued from `so_far`.
std::uint32_t crc32(std::string_view bytes, std::uint32_t so_far = 0);

/// `T` for reading, `const T` for writing.
template <class Record, class T>
concept Is = std::is_same_v<std::remove_const_t<Record>, T>;

/// How many of an instruction's `a` and `b` are stored.
constexpr int operand_count(Op op) { return is_known(op) ? operator_of(op).stored : 0; }

/// A step is two bytes of these, over its action, and then the fields that they announce.
enum StepBits : std::uint16_t {
    ActionMask = 0x000F,
    Once = 0x0010,
    Watched = 0x0020,
    NextFollows = 0x0040,
    HasNext = 0x0080,
    HasOther = 0x0100,
    HasSubject = 0x0200,
    HasText = 0x0400,
    HasGuard = 0x0800,
    HasOperands = 0x1000,
    HasAnnotation = 0x2000,
    HasOwnId = 0x4000,
    IdOfText = 0x8000,
};

/// From format 3, this in place of a step's action says that a number of these follows its two bytes.
inline constexpr std::uint32_t extended_action = 15;
enum ExtendedBits : std::uint16_t { WideActionMask = 0x00FF, OrderMask = 0x0300 };
inline constexpr unsigned order_shift = 8;

/// Which ends of a range are stored.
enum RangeBits : std::uint8_t { HasLow = 1, HasHigh = 2 };

void transfer(auto& io, Is<Type> auto& type) {
    io(type.kind, type.which);
    io.range(type.low, type.high);
}
void transfer(auto& io, Is<EnumCase> auto& row) { io(row.name, row.number, row.former_names); }
void transfer(auto& io, Is<Enum> auto& row) { io(row.name, row.cases); }
void transfer(auto& io, Is<AnimatorState> auto& row) { io(row.path, row.hash, row.parent_hash); }
void transfer(auto& io, Is<DriveCase> auto& row) { io(row.state_hash, row.value); }
void transfer(auto& io, Is<Drive> auto& row) { io(row.variable, row.layer_hash, row.cases); }
void transfer(auto& io, Is<Animator> auto& row) { io(row.name, row.states, row.drives); }
void transfer(auto& io, Is<Variable> auto& row) {
    io(row.name, row.storage, row.type, row.graph, row.value, row.former_names);
}
void transfer(auto& io, Is<Speaker> auto& row) { io(row.name, row.is_player, row.shown_name); }
void transfer(auto& io, Is<Parameter> auto& row) { io(row.name, row.type, row.effect, row.exposed); }
void transfer(auto& io, Is<Signature> auto& row) { io(row.name, row.built_in, row.parameters, row.result); }
void transfer(auto& io, Is<Graph> auto& row) { io(row.nodes.first, row.nodes.stop); }
void transfer(auto& io, Is<Override> auto& row) { io(row.step, row.target, row.value); }
void transfer(auto& io, Is<Instance> auto& row) { io(row.name, row.graph, row.overrides, row.former_names); }
void transfer(auto& io, Is<Node> auto& row) {
    io(row.name, row.graph, row.steps.first, row.steps.stop, row.tags, row.former_names);
}
void transfer(auto& io, Is<Annotation> auto& row) { io(row.direction, row.tags, row.former_ids); }
void transfer(auto& io, Is<Entry> auto& row) { io(row.link.instance, row.link.node, row.once); }

void transfer(auto& io, Is<Form> auto& row) { io(row.id, row.number, row.order, row.parts, row.former_ids); }
void transfer(auto& io, Is<OwnParameter> auto& row) {
    io(row.name, row.type, row.position, row.value, row.former_names);
}

/// The parameters of one node or let, which few have.
struct ParameterList {
    std::uint32_t owner = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};
void transfer(auto& io, Is<ParameterList> auto& row) { io(row.owner, row.first, row.count); }

void transfer_declarations(auto& io, Is<Bundle> auto& bundle) {
    io(bundle.strings.rows(), bundle.enums.rows(), bundle.asset_types, bundle.actors, bundle.animators.rows(),
       bundle.variables.rows(), bundle.speakers.rows(), bundle.commands.rows(), bundle.functions.rows());
}

void transfer_graphs(auto& io, Is<Bundle> auto& bundle) {
    io(bundle.graphs.rows(), bundle.instances.rows(), bundle.nodes.rows(), bundle.annotations.rows(), bundle.entries);
}

} // namespace plotc::format
