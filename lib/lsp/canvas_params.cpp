#include "lsp/canvas_params.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc::lsp {
namespace {

template <class Value>
Value one_of(const Json& word, std::initializer_list<std::pair<std::string_view, Value>> meanings) {
    const auto found = std::ranges::find(meanings, word.text(), [](const auto& meaning) { return meaning.first; });
    if (found == meanings.end()) {
        throw ProtocolError(ErrorCode::InvalidParams, fmt::format("`{}` means nothing here", word.text()));
    }
    return found->second;
}

template <class Read> auto list_of(const Json& array, Read read) {
    std::vector<decltype(read(array))> all;
    std::ranges::transform(array.items(), std::back_inserter(all), read);
    return all;
}

std::string read_text(const Json& text) { return text.text(); }
std::string text_or_empty(const Json& text) { return text.is_null() ? "" : text.text(); }

/// A line end in an expression would begin a statement that nobody asked for.
std::string read_code(const Json& code) {
    std::string text = code.text();
    std::ranges::replace_if(
        text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return text;
}

rows::Piece read_piece(const Json& piece) {
    return piece.is_text() ? rows::Piece{piece.text()} : rows::Piece{read_code(piece["code"]), true};
}

std::optional<rows::Piece> read_optional_piece(const Json& piece) {
    return piece.is_null() ? std::nullopt : std::optional(read_piece(piece));
}

rows::RowRef read_row(const Json& row) { return {row["card"].text(), read_count(row["line"]), row["source"].text()}; }

std::optional<rows::RowRef> read_optional_row(const Json& row) {
    return row["line"].is_null() ? std::nullopt : std::optional(read_row(row));
}

rows::Port read_port(const Json& port) { return {port["card"].text(), read_optional_row(port)}; }

rows::Spot read_spot(const Json& spot) {
    using Is = rows::Spot::Is;
    for (const auto& [key, is] :
         {std::pair("before", Is::Before), std::pair("after", Is::After), std::pair("inside", Is::Inside)}) {
        if (spot[key].exists()) {
            return {is, read_row(spot[key])};
        }
    }
    return {Is::End, {spot["end"].text()}};
}

rows::Point read_point(const Json& point) {
    const auto whole = [](const Json& number) {
        return static_cast<std::int64_t>(std::lround(std::clamp(number.number(), -1e7, 1e7)));
    };
    return {whole(point["x"]), whole(point["y"])};
}

rows::PlacedCard read_placed(const Json& placed) { return {placed["card"].text(), read_point(placed)}; }

rows::Comparison read_comparison(const Json& comparison) {
    const std::string& is = comparison["is"].text();
    one_of<bool>(comparison["is"],
                 {{"==", {}}, {"!=", {}}, {"<", {}}, {"<=", {}}, {">", {}}, {">=", {}}, {"has", {}}, {"lacks", {}}});
    return {comparison["variable"].text(), is, read_piece(comparison["value"])};
}

rows::RowGuard read_guard(const Json& guard) {
    if (guard.is_null()) {
        return {};
    }
    const Json written = guard["condition"];
    const rows::Condition condition{list_of(written["comparisons"], read_comparison),
                                    text_or_empty(written["needs"]) != "any",
                                    written["code"].is_null() ? "" : read_code(written["code"])};
    return {one_of<Guard>(guard["kind"], {{"if", Guard::If},
                                          {"elif", Guard::Elif},
                                          {"else", Guard::Else},
                                          {"once", condition.empty() ? Guard::Once : Guard::OnceIf}}),
            condition};
}

rows::Content read_content(const Json& json) {
    using Is = rows::Content::Is;
    const Is is = one_of<Is>(json["is"], {{"line", Is::Line},
                                          {"command", Is::Command},
                                          {"assignment", Is::Assignment},
                                          {"link", Is::Link},
                                          {"order", Is::Order}});
    rows::Content content{is, text_or_empty(json[is == Is::Line ? "speaker" : "name"]),
                          list_of(json["words"], read_piece), list_of(json["direction"], read_piece),
                          list_of(json["arguments"], read_optional_piece)};
    content.plays = json["plays"].is_true();
    if (is == Is::Assignment) {
        content.assigns = one_of<Op>(json["how"], {{"set", Op::Done}, {"add", Op::Add}, {"subtract", Op::Subtract}});
        content.arguments = {read_piece(json["value"])};
    }
    return content;
}

Declares read_declares(const Json& word) {
    return one_of<Declares>(word, {{"player", Declares::Player},
                                   {"npc", Declares::Npc},
                                   {"var", Declares::Var},
                                   {"extern", Declares::Extern},
                                   {"local", Declares::Local},
                                   {"param", Declares::Param},
                                   {"command", Declares::Command},
                                   {"enum", Declares::Enum},
                                   {"actor", Declares::Actor},
                                   {"instance", Declares::Instance}});
}

rows::TypedName read_typed_name(const Json& typed) {
    const auto end = [&](const char* key) {
        return typed["type"][key].is_null() ? std::nullopt : std::optional(typed["type"][key].number());
    };
    return {typed["name"].text(), text_or_empty(typed["type"]["name"]),  end("low"),
            end("high"),          read_optional_piece(typed["default"]), typed["isExposed"].is_true()};
}

rows::NewDeclaration read_declaration(const Json& declaration) {
    return {read_typed_name(declaration),
            read_declares(declaration["declares"]),
            list_of(declaration["shownName"], read_piece),
            list_of(declaration["parameters"], read_typed_name),
            list_of(declaration["cases"], read_text),
            text_or_empty(declaration["base"])};
}

rows::DeclarationRef read_declared(const Json& old) {
    return {old["file"].text(), old["name"].text(), read_declares(old["declares"])};
}

SaveLosses read_losses(const Json& operation) {
    return operation["breaksSaves"].is_true() ? SaveLosses::AreNoted : SaveLosses::AreRefused;
}

Sigil read_member(const Json& member) {
    return member.is_null() ? Sigil::None
                            : one_of<Sigil>(member, {{"option", Sigil::Option}, {"random", Sigil::Random}});
}

cards::PlayAct read_act(const Json& act) {
    if (act["start"].exists()) {
        return cards::StartAct{act["start"].text(), list_of(act["arguments"], read_text)};
    }
    if (const Json pick = act["choose"]; pick.exists()) {
        return cards::ChooseAct{read_count(pick["index"]), pick["words"].text(), list_of(pick["menu"], read_text)};
    }
    return cards::SetAct{act["set"].text(), act["value"].text()};
}

} // namespace

std::uint32_t read_count(const Json& number) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(number.integer(), 0, UINT32_MAX));
}

rows::Region read_region(const Json& region) {
    return {region["file"].text(), read_count(region["line"]), region["text"].text()};
}

rows::Operation read_operation(const Json& operation) {
    using Read = rows::Operation (*)(const Json&);
    // clang-format off
#define PLOTC_READS(name, Kind, ...) {name, [](const Json& op) -> rows::Operation { return rows::Kind{__VA_ARGS__}; }}
    return one_of<Read>(operation["do"], {
        PLOTC_READS("addFile", AddFile, op["name"].text(), op["kind"].text() == "cutscene" ? Language::Plot : Language::Dialogue, text_or_empty(op["beside"])),
        PLOTC_READS("addNode", AddNode, op["file"].text(), read_point(op["at"]), text_or_empty(op["name"]), op["from"].is_null() ? std::nullopt : std::optional(read_port(op["from"]))),
        PLOTC_READS("place", PlaceNodes, list_of(op["cards"], read_placed)),
        PLOTC_READS("renameNode", RenameNode, op["card"].text(), op["name"].text(), read_losses(op)),
        PLOTC_READS("moveNode", MoveNode, op["card"].text(), op["file"].text(), read_losses(op)),
        PLOTC_READS("duplicate", Duplicate, list_of(op["cards"], read_placed)),
        PLOTC_READS("deleteNodes", DeleteNodes, list_of(op["cards"], read_text)),
        PLOTC_READS("setEntry", SetEntry, op["card"].text(), op["isEntry"].is_true()),
        PLOTC_READS("link", LinkPort, read_port(op["port"]), op["to"].text(), list_of(op["arguments"], read_optional_piece)),
        PLOTC_READS("unlink", UnlinkPort, read_port(op["port"])),
        PLOTC_READS("addRow", AddRow, read_spot(op["spot"]), read_content(op["content"]), read_member(op["member"]), read_guard(op["guard"])),
        PLOTC_READS("addReply", AddReply, read_row(op["row"]), list_of(op["words"], read_piece), text_or_empty(op["speaker"]), op["isRandom"].is_true()),
        PLOTC_READS("retype", Retype, read_row(op["row"]), list_of(op["words"], read_piece)),
        PLOTC_READS("setSpeaker", SetSpeaker, read_row(op["row"]), text_or_empty(op["speaker"])),
        PLOTC_READS("setContent", SetContent, read_row(op["row"]), read_content(op["content"])),
        PLOTC_READS("setGuard", SetGuard, read_row(op["row"]), read_guard(op["guard"])),
        PLOTC_READS("moveRow", MoveRow, read_row(op["row"]), read_spot(op["spot"])),
        PLOTC_READS("deleteRow", DeleteRow, read_row(op["row"])),
        PLOTC_READS("declare", Declare, text_or_empty(op["file"]), read_declaration(op["declaration"])),
        PLOTC_READS("redeclare", Redeclare, read_declared(op["old"]), read_declaration(op["declaration"])),
        PLOTC_READS("renameName", RenameName, read_declared(op["old"]), op["name"].text(), read_losses(op)),
        PLOTC_READS("undeclare", Undeclare, read_declared(op["old"])),
        PLOTC_READS("override", SetOverride, op["instance"].text(), op["name"].text(), read_optional_row(op["row"]), read_optional_piece(op["value"])),
        PLOTC_READS("setText", SetText, read_region(op["was"]), op["text"].text()),
    })(operation);
#undef PLOTC_READS
    // clang-format on
}

cards::Playing read_playing(const Json& playing) {
    if (playing["witness"].exists()) {
        return {0, {}, playing["witness"].text(), read_count(playing["moves"])};
    }
    cards::Playing read{read_count(playing["seed"]), list_of(playing["acts"], read_act)};
    if (read.acts.size() > cards::max_play_acts) {
        throw Failure(fmt::format("a playthrough can have at most {} choices", cards::max_play_acts), "start again");
    }
    return read;
}

} // namespace plotc::lsp
