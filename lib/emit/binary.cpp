// Bundle to bytes: the mirror of runtime/load.cpp. Everything goes straight into the one buffer that is returned. The
// small sections come first, because writing them is what fills the pool; then room is made once for the large ones.
#include "emit/binary.hpp"

#include "base/hash.hpp"
#include "runtime/format.hpp"

#include <cmath>

namespace plotc {
namespace {

constexpr std::size_t longest_number = 5;
constexpr std::size_t longest_id = 8;
constexpr std::size_t longest_instruction = 1 + 2 * longest_number;
constexpr std::size_t longest_step = 2 + 8 * longest_number + longest_id;

/// Numbers strings in order of first use. NameSet would not do: it normalises, and a string constant must stay as is.
class Pool {
  public:
    std::uint32_t add(std::string_view text) {
        if (slots_.size() <= strings_.size() * 2) {
            grow();
        }
        std::uint32_t& slot = slot_of(text);
        if (slot == 0) {
            strings_.push_back(text);
            slot = static_cast<std::uint32_t>(strings_.size());
        }
        return slot - 1;
    }

    const std::vector<std::string_view>& strings() const { return strings_; }

  private:
    std::uint32_t& slot_of(std::string_view text) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = hash_text(0, text) & mask;
        while (slots_[at] != 0 && strings_[slots_[at] - 1] != text) {
            at = (at + 1) & mask;
        }
        return slots_[at];
    }

    void grow() {
        slots_.assign(std::max<std::size_t>(256, slots_.size() * 4), 0);
        for (std::uint32_t i = 0; i < strings_.size(); ++i) {
            slot_of(strings_[i]) = i + 1;
        }
    }

    std::vector<std::string_view> strings_;
    std::vector<std::uint32_t> slots_; ///< Open addressing; holds index + 1, or 0.
};

/// Writes values into room that the caller has made, so that a record costs one size check and not one a byte.
struct Cursor {
    char* at;

    template <class Unsigned> void fixed(Unsigned value) {
        std::memcpy(at, &value, sizeof value); // little-endian, as hash.hpp asserts
        at += sizeof value;
    }

    void number(std::uint32_t value) {
        for (; value >= 0x80; value >>= 7U) {
            *at++ = static_cast<char>(value | 0x80U);
        }
        *at++ = static_cast<char>(value);
    }

    /// A signed number, given as its two's complement bits.
    void zigzag(std::uint32_t value) { number((value << 1U) ^ (0U - (value >> 31U))); }

    void line_id(LineId id) {
        if (id.is_named()) {
            number(raw(id.name()) << 1U);
        } else {
            fixed<std::uint64_t>(id.bits() << 1U | 1U);
        }
    }

    void bytes(std::string_view text) { at = std::copy(text.begin(), text.end(), at); }
};

class Writer {
  public:
    template <class... Fields> void operator()(const Fields&... fields) { (write(fields), ...); }

    void range(double low, double high) {
        number((std::isfinite(low) ? unsigned{format::HasLow} : 0U) |
               (std::isfinite(high) ? unsigned{format::HasHigh} : 0U));
        for (const double bound : {low, high}) {
            if (std::isfinite(bound)) {
                record(sizeof bound, [&](Cursor& out) { out.fixed(std::bit_cast<std::uint64_t>(bound)); });
            }
        }
    }

    /// Lets `fill` write up to `most` bytes.
    template <class Fill> void record(std::size_t most, Fill fill) {
        if (bytes_.size() - used_ < most) {
            bytes_.resize(used_ + most + block_size);
        }
        Cursor out{bytes_.data() + used_};
        fill(out);
        used_ = static_cast<std::size_t>(out.at - bytes_.data());
    }

    void number(std::size_t value) {
        record(longest_number, [&](Cursor& out) { out.number(static_cast<std::uint32_t>(value)); });
    }

    /// A count, that many lengths, and then the bytes of all the strings together.
    template <class Rows, class TextOf> void strings(const Rows& rows, TextOf text_of) {
        number(rows.size());
        for (const auto& row : rows) {
            number(text_of(row).size());
        }
        for (const auto& row : rows) {
            record(text_of(row).size(), [&](Cursor& out) { out.bytes(text_of(row)); });
        }
    }

    void pool() {
        strings(pool_.strings(), [](std::string_view text) { return text; });
    }

    void expect(std::size_t most) { bytes_.reserve(used_ + most + block_size); }
    std::size_t size() const { return used_; }

    std::string finish() {
        bytes_.resize(used_);
        return std::move(bytes_);
    }

  private:
    /// A string zeroes what it grows by. Growing a block at a time does that in cache, and never touches spare room.
    static constexpr std::size_t block_size = std::size_t{16} << 10U;

    void byte(std::uint8_t value) {
        record(1, [&](Cursor& out) { out.fixed(value); });
    }

    void write(std::uint32_t field) { number(field); }
    void write(LineId field) {
        record(longest_id, [&](Cursor& out) { out.line_id(field); });
    }
    void write(bool field) { byte(field ? 1 : 0); }
    void write(const std::string& field) { number(pool_.add(field)); }

    void write(std::int32_t field) {
        record(longest_number, [&](Cursor& out) { out.zigzag(static_cast<std::uint32_t>(field)); });
    }

    template <class Row> void write(const std::vector<Row>& rows) {
        number(rows.size());
        for (const Row& row : rows) {
            write(row);
        }
    }

    template <class Field> void write(const Field& field) {
        if constexpr (!std::is_enum_v<Field>) {
            format::transfer(*this, field);
        } else if constexpr (sizeof(Field) == 1) {
            byte(static_cast<std::uint8_t>(field));
        } else {
            number(raw(field) + 1); // `none` wraps to 0
        }
    }

    std::string bytes_;
    std::size_t used_ = 0;
    Pool pool_;
};

void write_text_ids(Writer& writer, const Bundle& bundle) {
    writer.number(bundle.texts.size());
    for (const Text& text : bundle.texts) {
        writer.record(longest_id, [&](Cursor& out) { out.line_id(text.id); });
    }
}

void write_instruction(Cursor& out, const Instruction& instruction) {
    out.fixed(static_cast<std::uint8_t>(instruction.op));
    const int operands = format::operand_count(instruction.op);
    if (instruction.op == Op::Float) {
        out.fixed(instruction.a);
    } else if (operands > 0) {
        out.zigzag(instruction.a);
    }
    if (operands > 1) {
        out.zigzag(instruction.b);
    }
}

void write_code(Writer& writer, const Bundle& bundle) {
    writer.number(bundle.code.size());
    for (const Instruction& instruction : bundle.code) {
        writer.record(longest_instruction, [&](Cursor& out) { write_instruction(out, instruction); });
    }
}

/// Texts and code mostly come in the order of their steps, so the distance from the last one named fits in a byte.
struct LastNamed {
    std::uint32_t text = 0;
    std::uint32_t code = 0;
};

void write_step(Cursor& out, const Bundle& bundle, StepId here, LastNamed& last) {
    const Step step = bundle.steps[here];
    Cursor head = out;
    out.at += sizeof(format::StepBits);
    std::uint32_t bits = raw(step.action);
    const bool is_extended = step.order() != Order::Random;
    if (is_extended) {
        out.number(std::exchange(bits, format::extended_action) | raw(step.order()) << format::order_shift);
    }
    const auto announce = [&](format::StepBits bit, bool present) {
        bits |= present ? std::uint32_t{bit} : 0U;
        return present;
    };
    announce(format::Once, step.once);
    announce(format::Watched, step.watched);
    if (!announce(format::NextFollows, step.next == following(here)) &&
        announce(format::HasNext, step.next != none<StepId>)) {
        out.number(raw(step.next) - raw(here));
    }
    if (announce(format::HasOther, step.other != none<StepId>)) {
        out.number(raw(step.other) - raw(here));
    }
    if (announce(format::HasSubject, step.speaker() != none<SpeakerId> && !is_extended)) {
        out.number(step.subject);
    }
    if (announce(format::HasText, step.text != none<TextId>)) {
        out.zigzag(raw(step.text) - std::exchange(last.text, raw(step.text)));
    }
    if (announce(format::HasGuard, step.guard != none<CodeId>)) {
        out.zigzag(raw(step.guard) - std::exchange(last.code, raw(step.guard)));
    }
    if (announce(format::HasOperands, step.operands != none<CodeId>)) {
        out.zigzag(raw(step.operands) - std::exchange(last.code, raw(step.operands)));
    }
    if (announce(format::HasAnnotation, step.annotation != none<AnnotationId>)) {
        out.number(raw(step.annotation));
    }
    if (!announce(format::IdOfText, bundle.texts.contains(step.text) && bundle.texts[step.text].id == step.id) &&
        announce(format::HasOwnId, step.id.exists())) {
        out.line_id(step.id);
    }
    head.fixed(static_cast<std::uint16_t>(bits));
}

void write_steps(Writer& writer, const Bundle& bundle) {
    writer.number(bundle.steps.size());
    LastNamed last;
    for (const StepId here : bundle.steps.ids()) {
        writer.record(longest_step, [&](Cursor& out) { write_step(out, bundle, here, last); });
    }
}

void write_languages(Writer& writer, const Bundle& bundle) {
    std::vector<std::string_view> names{bundle.source_locale};
    for (const Locale& locale : bundle.locales) {
        names.emplace_back(locale.name);
    }
    writer.strings(names, [](std::string_view name) { return name; });
}

void write_translations(Writer& writer, const std::vector<Translation>& translations) {
    writer.number(translations.size());
    std::uint32_t last = 0;
    for (const Translation& translation : translations) {
        writer(raw(translation.text) - std::exchange(last, raw(translation.text)), translation.extra);
    }
    writer.strings(translations, [](const Translation& translation) { return translation.pattern; });
}

template <class Id, class Row> std::vector<format::ParameterList> parameter_lists(const Table<Id, Row>& owners) {
    std::vector<format::ParameterList> lists;
    for (const Id id : owners.ids()) {
        if (const IdRange<ParameterId> list = owners[id].parameters; !list.empty()) {
            lists.push_back({raw(id), raw(list.first), list.size()});
        }
    }
    return lists;
}

/// The most that the steps, code, text ids and texts can take.
std::size_t room_for_story(const Bundle& bundle) {
    std::size_t most = 4 * longest_number + bundle.steps.size() * longest_step;
    for (const Text& text : bundle.texts) {
        most += longest_id + longest_number + text.pattern.size();
    }
    return most + bundle.code.size() * longest_instruction;
}

struct Extent {
    std::string_view tag;
    std::size_t offset = 0;
    std::size_t size = 0;
};

void write_header(std::string& file, std::uint32_t version, const std::vector<Extent>& sections) {
    if (file.size() > std::numeric_limits<std::uint32_t>::max()) {
        throw BundleError("the story does not fit in a bundle, which holds at most 4 GiB");
    }
    Cursor out{file.data()};
    const auto word = [&](std::size_t value) { out.fixed(static_cast<std::uint32_t>(value)); };
    out.bytes(format::magic);
    word(version);
    word(0); // flags
    word(0); // the checksum, which has to come last
    word(file.size());
    word(sections.size());
    for (const Extent& section : sections) {
        out.bytes(section.tag);
        word(section.offset);
        word(section.size);
    }
    const std::string_view bytes = file;
    out.at = file.data() + format::checksum_offset;
    word(format::crc32(bytes.substr(format::size_offset), format::crc32(bytes.substr(0, format::checksum_offset))));
}

} // namespace

std::string write_binary(const Bundle& bundle) {
    const bool names_languages = !bundle.locales.empty() || !bundle.source_locale.empty();
    const bool has_additions = !bundle.forms.empty() || !bundle.parameters.empty();
    std::vector<Extent> sections(format::SectionCount + (names_languages ? 1 + bundle.locales.size() : 0) +
                                 (has_additions ? 1 : 0));
    const std::size_t head_size = format::header_size + sections.size() * format::section_entry_size;
    Writer writer;
    writer.record(head_size, [&](Cursor& out) { out.at += head_size; });
    const auto extent = [&](std::string_view tag, auto write) {
        const std::size_t offset = writer.size();
        write();
        return Extent{tag, offset, writer.size() - offset};
    };
    const auto section = [&](format::Section which, auto write) {
        sections.at(which) = extent(format::section_tags.at(which), write);
    };
    section(format::Declarations, [&] { format::transfer_declarations(writer, bundle); });
    section(format::Graphs, [&] { format::transfer_graphs(writer, bundle); });
    if (has_additions) {
        sections.back() = extent(format::additions_tag, [&] {
            writer(bundle.forms.rows(), bundle.parameters.rows(), parameter_lists(bundle.nodes),
                   parameter_lists(bundle.variables));
        });
    }
    section(format::Pool, [&] { writer.pool(); });
    writer.expect(room_for_story(bundle));
    section(format::Steps, [&] { write_steps(writer, bundle); });
    section(format::Code, [&] { write_code(writer, bundle); });
    section(format::TextIds, [&] { write_text_ids(writer, bundle); });
    section(format::Texts, [&] { writer.strings(bundle.texts, [](const Text& text) { return text.pattern; }); });
    std::size_t next = format::SectionCount;
    if (names_languages) {
        sections.at(next++) = extent(format::languages_tag, [&] { write_languages(writer, bundle); });
    }
    for (const Locale& locale : bundle.locales) {
        sections.at(next++) = extent(format::locale_tag, [&] { write_translations(writer, locale.translations); });
    }
    std::string file = writer.finish();
    write_header(file, format::version_for(bundle), sections);
    return file;
}

} // namespace plotc
