#include "replay.hpp"

#include "answers.hpp"
#include "base/failure.hpp"
#include "base/unicode.hpp"
#include "files.hpp"
#include "output.hpp"
#include "record_file.hpp"
#include "verify/witness.hpp"

namespace plotc::cli {

Status replay_witness(const Bundle& bundle, const std::string& path, bool as_json,
                      const std::optional<std::string>& record) {
    using verify::Move;
    using Shows = verify::Witness::Shows;
    const std::string name = path == "-" ? "standard input" : "`" + path + "`";
    const std::optional<std::string> text =
        path == "-" ? files().read_standard_input(max_file_bytes).bytes : files().read(path, max_file_bytes).bytes;
    if (!text) {
        throw Failure(name + " is too large to be a witness");
    }
    // PowerShell's `>` writes UTF-16.
    const verify::Witness witness =
        verify::read_witness(bundle, decode_source(path, Language::Other, *text).text, name);
    const Paint paint = output_paint();
    const auto show_event = [&](const Event& event) {
        const auto* menu = std::get_if<Menu>(&event);
        if (as_json || menu == nullptr || !menu->options.empty()) {
            print_event(bundle, event, as_json);
        }
    };
    const auto show_move = [&](const Move& move, const std::string& words) {
        if (!as_json) {
            print(move.is == Move::Is::Choose
                      ? paint(Paint::green, "> ") + std::to_string(as<std::int32_t>(move.value) + 1) + "\n\n"
                      : paint(Paint::dim, "(" + printable(words) + ")") + "\n");
        }
    };
    const State state = verify::replay(bundle, witness, {show_event, show_move});
    flush_output();
    if (!state.stack.empty()) {
        const std::string place = "`" + bundle.spell(Link{state.stack.back().instance, state.stack.back().node}) + "`";
        log_info(witness.shows == Shows::SoftLock    ? "the player is now stuck in " + place
                 : witness.shows == Shows::EmptyMenu ? "here a menu in " + place + " has nothing to offer"
                                                     : "the playthrough has come to " + place);
    }
    if (record) {
        add_recorded_test(*record, record_witness(bundle, witness));
    }
    return witness.shows == Shows::Fault ? Status::Findings : Status::Clean;
}

} // namespace plotc::cli
