// Bytes to Bundle. This file only keeps reads inside the file; what the numbers point at is checked by validate().
#include "runtime/format.hpp"
#include "runtime/utf8.hpp"

#include <bit>
#include <cstring>
#include <span>

namespace plotc {
namespace {

[[noreturn]] void damaged(std::string_view cause) { throw BundleError("the bundle is damaged: " + std::string(cause)); }

[[noreturn]] void lack_feature() {
    throw BundleError("the bundle needs a feature that is newer than this version; update plotc and its runtime");
}

class Reader {
  public:
    Reader(std::string_view bytes, std::span<const std::string_view> pool) : rest_(bytes), pool_(pool) {}

    template <class... Fields> void operator()(Fields&... fields) { (read(fields), ...); }

    void range(double& low, double& high) {
        const std::uint32_t ends = number();
        if ((ends & format::HasLow) != 0) {
            low = std::bit_cast<double>(fixed<std::uint64_t>());
        }
        if ((ends & format::HasHigh) != 0) {
            high = std::bit_cast<double>(fixed<std::uint64_t>());
        }
    }

    [[gnu::always_inline]] std::string_view bytes(std::size_t count) {
        if (count > rest_.size()) {
            damaged("a section ends too soon");
        }
        const std::string_view taken(rest_.data(), count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class Unsigned> [[gnu::always_inline]] Unsigned fixed() {
        static_assert(std::endian::native == std::endian::little);
        Unsigned value = 0;
        std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
        return value;
    }

    [[gnu::always_inline]] std::uint32_t number() {
        std::uint32_t byte = fixed<std::uint8_t>();
        std::uint32_t value = byte & 0x7FU;
        for (unsigned shift = 7; byte >= 0x80; shift += 7) {
            if (shift >= 32) {
                damaged("a number is too long");
            }
            byte = fixed<std::uint8_t>();
            value |= (byte & 0x7FU) << shift;
        }
        return value;
    }

    /// A signed number, as its two's complement bits.
    [[gnu::always_inline]] std::uint32_t zigzag() {
        const std::uint32_t value = number();
        return (value >> 1U) ^ (0U - (value & 1U));
    }

    /// A count of records. Each takes a byte or more, so a false count cannot ask for much memory.
    std::uint32_t count() {
        const std::uint32_t value = number();
        if (value > rest_.size()) {
            damaged("a table is longer than its section");
        }
        return value;
    }

    LineId line_id() {
        if (!rest_.empty() && (static_cast<unsigned char>(rest_.front()) & 1U) != 0) {
            return LineId::derived(fixed<std::uint64_t>() >> 1U);
        }
        return LineId::named(StringId{number() >> 1U});
    }

    /// A count, that many lengths, and then the bytes of all the strings together.
    template <class Take> void strings(Take take) {
        const std::uint32_t total = count();
        Reader lengths = *this;
        for (std::uint32_t i = 0; i < total; ++i) {
            number();
        }
        if (first_invalid_utf8(rest_) != std::string_view::npos) {
            damaged("a string is not UTF-8");
        }
        for (std::uint32_t i = 0; i < total; ++i) {
            const std::string_view text = bytes(lengths.number());
            if (!text.empty() && (static_cast<unsigned char>(text.front()) & 0xC0U) == 0x80U) {
                damaged("a string is not UTF-8");
            }
            take(text);
        }
        if (!rest_.empty()) {
            damaged("a section holds more than its strings");
        }
    }

  private:
    void read(std::uint32_t& field) { field = number(); }
    void read(std::int32_t& field) { field = static_cast<std::int32_t>(zigzag()); }
    void read(LineId& field) { field = line_id(); }
    void read(bool& field) { field = fixed<std::uint8_t>() != 0; }

    void read(std::string& field) {
        const std::uint32_t index = number();
        if (index >= pool_.size()) {
            damaged("a name is not in the string pool");
        }
        // Each use is a copy, so a small file could otherwise ask for gigabytes.
        copied_ += pool_[index].size();
        if (copied_ > most_copied_) {
            damaged("its names are far longer than the file");
        }
        field = pool_[index];
    }

    template <class Row> void read(std::vector<Row>& rows) {
        for (std::uint32_t left = count(); left > 0; --left) {
            read(rows.emplace_back());
        }
    }

    template <class Field> void read(Field& field) {
        if constexpr (!std::is_enum_v<Field>) {
            format::transfer(*this, field);
        } else if constexpr (sizeof(Field) == 1) {
            field = Field{fixed<std::uint8_t>()};
        } else {
            field = Field{number() - 1}; // 0 is `none`
        }
    }

    std::string_view rest_;
    std::span<const std::string_view> pool_;
    std::size_t copied_ = 0;
    static constexpr std::size_t most_copied_ = std::size_t{512} << 20U;
};

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    return Reader(bytes.substr(offset), {}).fixed<std::uint32_t>();
}

void check_header(std::string_view bytes) {
    if (!bytes.starts_with(format::magic)) {
        if (bytes.starts_with("version https://git-lfs")) {
            throw BundleError("this is a Git LFS pointer, not the bundle itself; run `git lfs pull`");
        }
        if (bytes.starts_with(format::magic.substr(0, 5)) && bytes.size() >= format::magic.size()) {
            damaged("its first bytes were changed, as when a binary file is copied as text");
        }
        throw BundleError("this is not a plotc bundle");
    }
    if (bytes.size() < format::header_size || bytes.size() < word_at(bytes, format::size_offset)) {
        damaged("it is cut short");
    }
    const std::uint32_t version = word_at(bytes, format::version_offset);
    if (version > format::version) {
        throw BundleError("the bundle is in format " + std::to_string(version) + ", newer than this version reads (" +
                          std::to_string(format::version) + "); update plotc and its runtime");
    }
    const std::uint32_t checksum =
        format::crc32(bytes.substr(format::size_offset), format::crc32(bytes.substr(0, format::checksum_offset)));
    if (checksum != word_at(bytes, format::checksum_offset) || bytes.size() != word_at(bytes, format::size_offset) ||
        version == 0) {
        damaged("its checksum does not match");
    }
    if (word_at(bytes, format::flags_offset) != 0) {
        lack_feature();
    }
}

/// The first `most` sections that have `tag`.
std::vector<std::string_view> find_sections(std::string_view bytes, std::string_view tag, std::size_t most) {
    std::vector<std::string_view> found;
    std::size_t total = 0;
    Reader table(bytes.substr(format::header_size), {});
    for (std::uint32_t left = word_at(bytes, format::section_count_offset); left > 0 && found.size() < most; --left) {
        const bool wanted = table.bytes(tag.size()) == tag;
        const std::size_t offset = table.fixed<std::uint32_t>();
        const std::size_t size = table.fixed<std::uint32_t>();
        total += wanted ? size : 0; // Sections that overlap could make a small file ask for much memory.
        if (offset > bytes.size() || size > bytes.size() - offset || total > bytes.size()) {
            damaged("a section lies outside the file");
        }
        if (wanted) {
            found.push_back(bytes.substr(offset, size));
        }
    }
    return found;
}

std::string_view find_section(std::string_view bytes, std::string_view tag) {
    const std::vector<std::string_view> found = find_sections(bytes, tag, 1);
    if (found.empty()) {
        damaged("section " + std::string(tag) + " is missing");
    }
    return found.front();
}

void read_translations(Reader reader, std::vector<Translation>& translations) {
    translations.resize(reader.count());
    TextId last{};
    for (Translation& translation : translations) {
        translation.text = last = following(last, reader.number());
        reader(translation.extra);
    }
    std::vector<std::string_view> patterns;
    reader.strings([&](std::string_view pattern) { patterns.push_back(pattern); });
    if (patterns.size() != translations.size()) {
        damaged("the translations and their patterns differ in number");
    }
    for (std::size_t i = 0; i < patterns.size(); ++i) {
        translations[i].pattern = patterns[i];
    }
}

void read_locales(std::string_view bytes, Bundle& bundle) {
    std::vector<std::string_view> names;
    for (const std::string_view section : find_sections(bytes, format::languages_tag, 1)) {
        Reader(section, {}).strings([&](std::string_view name) { names.push_back(name); });
    }
    if (names.empty()) {
        names.emplace_back();
    }
    bundle.source_locale = names.front();
    const std::vector<std::string_view> sections = find_sections(bytes, format::locale_tag, names.size());
    if (sections.size() != names.size() - 1) {
        damaged("the locales and their names differ in number");
    }
    for (std::size_t i = 0; i < sections.size(); ++i) {
        bundle.locales.push_back({std::string(names[i + 1])});
        read_translations(Reader(sections[i], {}), bundle.locales.back().translations);
    }
}

void read_texts(Reader ids, Reader patterns, Bundle& bundle) {
    const std::uint32_t total = ids.count();
    bundle.texts.rows().reserve(total);
    patterns.strings([&](std::string_view pattern) { bundle.texts.add({ids.line_id(), pattern}); });
    if (bundle.texts.size() != total) {
        damaged("the texts and their ids differ in number");
    }
}

void read_code(Reader reader, Bundle& bundle) {
    const std::uint32_t total = reader.count();
    bundle.code.rows().reserve(total);
    for (std::uint32_t i = 0; i < total; ++i) {
        Instruction& instruction = bundle.code.rows().emplace_back();
        instruction.op = Op{reader.fixed<std::uint8_t>()};
        const int operands = format::operand_count(instruction.op);
        if (operands > 0) {
            instruction.a = instruction.op == Op::Float ? reader.fixed<std::uint32_t>() : reader.zigzag();
        }
        if (operands > 1) {
            instruction.b = reader.zigzag();
        }
    }
}

void read_extended_action(std::uint32_t bits, Step& step) {
    if ((bits & ~std::uint32_t{format::WideActionMask | format::OrderMask}) != 0) {
        lack_feature();
    }
    step.action = static_cast<Action>(bits & format::WideActionMask);
    step.subject = (bits & format::OrderMask) != 0 ? bits >> format::order_shift : step.subject;
}

void read_steps(Reader reader, Bundle& bundle) {
    const std::uint32_t total = reader.count();
    bundle.steps.rows().reserve(total);
    TextId last_text{};
    CodeId last_code{};
    for (const StepId here : IdRange<StepId>{{}, StepId{total}}) {
        const auto bits = reader.fixed<std::uint16_t>();
        const auto has = [&](format::StepBits bit) { return (bits & bit) != 0; };
        Step& step = bundle.steps.rows().emplace_back();
        step.action = static_cast<Action>(bits & format::ActionMask);
        if (raw(step.action) == format::extended_action) {
            read_extended_action(reader.number(), step);
        }
        step.once = has(format::Once);
        step.watched = has(format::Watched);
        if (has(format::NextFollows) || has(format::HasNext)) {
            step.next = following(here, has(format::HasNext) ? reader.number() : 1);
        }
        if (has(format::HasOther)) {
            step.other = following(here, reader.number());
        }
        if (has(format::HasSubject)) {
            step.subject = reader.number();
        }
        if (has(format::HasText)) {
            step.text = last_text = following(last_text, reader.zigzag());
        }
        if (has(format::HasGuard)) {
            step.guard = last_code = following(last_code, reader.zigzag());
        }
        if (has(format::HasOperands)) {
            step.operands = last_code = following(last_code, reader.zigzag());
        }
        if (has(format::HasAnnotation)) {
            step.annotation = AnnotationId{reader.number()};
        }
        if (has(format::HasOwnId)) {
            step.id = reader.line_id();
        } else if (has(format::IdOfText) && bundle.texts.contains(step.text)) {
            step.id = bundle.texts[step.text].id;
        }
    }
}

template <class Id, class Row> void read_parameter_lists(Reader& reader, Table<Id, Row>& owners) {
    std::vector<format::ParameterList> lists;
    reader(lists);
    for (const format::ParameterList& list : lists) {
        if (!owners.contains(Id{list.owner})) {
            damaged("parameters belong to nothing");
        }
        owners[Id{list.owner}].parameters = {ParameterId{list.first}, ParameterId{list.first + list.count}};
    }
}

} // namespace

Bundle load_bundle(std::string_view bytes, std::shared_ptr<const void> owner) {
    check_header(bytes);
    std::vector<std::string_view> pool;
    const auto section = [&](format::Section which) {
        return Reader(find_section(bytes, format::section_tags.at(which)), pool);
    };
    section(format::Pool).strings([&](std::string_view text) { pool.push_back(text); });

    Bundle bundle;
    bundle.storage.push_back(std::move(owner));
    Reader declarations = section(format::Declarations);
    format::transfer_declarations(declarations, bundle);
    Reader graphs = section(format::Graphs);
    format::transfer_graphs(graphs, bundle);
    // Compilers evaluate arguments in different orders, and would name different sections if both were missing.
    const Reader text_ids = section(format::TextIds);
    read_texts(text_ids, section(format::Texts), bundle);
    read_code(section(format::Code), bundle);
    read_steps(section(format::Steps), bundle);
    read_locales(bytes, bundle);
    for (const std::string_view additions : find_sections(bytes, format::additions_tag, 1)) {
        Reader reader(additions, pool);
        reader(bundle.forms.rows(), bundle.parameters.rows());
        read_parameter_lists(reader, bundle.nodes);
        read_parameter_lists(reader, bundle.variables);
    }
    validate(bundle);
    return bundle;
}

Bundle load_bundle(std::string bytes) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return load_bundle(*owner, owner);
}

} // namespace plotc
