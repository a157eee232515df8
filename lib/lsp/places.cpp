#include "lsp/places.hpp"

namespace plotc::lsp {

JsonWriter& write_position(JsonWriter& json, LineColumn position) {
    return json.begin_object().key("line").number(position.line).key("character").number(position.column).end();
}

JsonWriter& write_range(JsonWriter& json, Range range) {
    write_position(json.begin_object().key("start"), range.start);
    return write_position(json.key("end"), range.end).end();
}

Places::Places(const Editor& editor, const Checked& checked)
    : Places(editor, checked.compilation.project.sources, *checked.files) {}

Places::Places(const Editor& editor, const Sources& sources, const FileSystem& files)
    : editor_(editor), sources_(sources), files_(files) {}

Places::File& Places::of(FileId file) {
    const auto [found, is_new] = known_.try_emplace(file);
    if (is_new) {
        const std::string path = files_.absolute_path(sources_[file].path);
        const std::string real_path = files_.real_path(path);
        found->second = {editor_.uri_of(path, real_path), editor_.document_at(real_path)};
    }
    return found->second;
}

const LineIndex& Places::lines_of(FileId file) {
    std::optional<LineIndex>& lines = of(file).lines;
    return lines ? *lines : lines.emplace(sources_[file].text);
}

std::uint32_t Places::shift_of(FileId file, std::uint32_t line) {
    const Document* open = line == 0 ? document_of(file) : nullptr;
    return open == nullptr ? 0 : open->text->bom_columns(editor_.can.unit);
}

Range Places::range_of(Span span) {
    const auto position_of = [&](std::uint32_t offset) {
        LineColumn position = lines_of(span.file).position_of(offset, editor_.can.unit);
        position.line += sources_[span.file].lines_left_out_above;
        position.column += shift_of(span.file, position.line);
        return position;
    };
    return {position_of(span.begin), position_of(span.end)};
}

std::uint32_t Places::offset_of(FileId file, LineColumn position) {
    position.column -= std::min(position.column, shift_of(file, position.line));
    return lines_of(file).offset_of(position, editor_.can.unit);
}

JsonWriter& Places::write_location(JsonWriter& json, Span span) {
    json.begin_object().key("uri").string(uri_of(span.file));
    return write(json.key("range"), span).end();
}

} // namespace plotc::lsp
