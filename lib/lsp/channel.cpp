#include "lsp/channel.hpp"

#include "lsp/framing.hpp"
#include "lsp/rule_pages.hpp"
#include "system/platform.hpp"

namespace plotc::lsp {

void Channel::send(std::string_view message) { unsent_ += framed(message); }

std::string Channel::ask(std::string_view method, std::string_view params) {
    send(request_message(++requests_, method, params));
    return std::to_string(requests_);
}

void Channel::send_text(std::string_view method, MessageType type, std::string_view text) {
    JsonWriter json;
    notify(method, json.begin_object().key("type").number(raw(type)).key("message").string(text).end().text());
}

void Channel::show(MessageType type, std::string_view text) {
    send_text("window/showMessage", type, without_links(std::string(text)));
}

void Channel::log(MessageType type, std::string_view text) { send_text("window/logMessage", type, text); }

void Channel::flush() {
    if (!unsent_.empty() && platform::write_stream(platform::Stream::Output, std::exchange(unsent_, {}))) {
        is_broken_ = true;
    }
}

void Channel::send_diagnostics(const std::string& uri, const Report::File& file) {
    JsonWriter json;
    json.begin_object().key("uri").string(uri);
    if (file.version) {
        json.key("version").number(*file.version);
    }
    notify("textDocument/publishDiagnostics", json.key("diagnostics").literal(file.diagnostics).end().text());
}

bool Channel::publish(const Report& report) {
    for (const Rule rule : report.rules) {
        try {
            if (!pages_folder_.empty() && pages_.insert(rule).second) {
                write_rule_page(writer_, pages_folder_, rule);
            }
        } catch (const Failure& failure) {
            log(MessageType::Warning, failure.what());
        }
    }
    const std::size_t size_before = unsent_.size();
    // Those that are cleared come first, since an editor may take two spellings of a URI for one.
    for (auto known = published_.begin(); known != published_.end();) {
        const bool stays = report.files.contains(known->first);
        if (!stays && known->second.diagnostics != "[]") {
            send_diagnostics(known->first, {});
        }
        known = stays ? std::next(known) : published_.erase(known);
    }
    // The file that was edited comes last, so whoever waits for it has the others by then.
    for (const bool wants_edited : {false, true}) {
        for (const auto& [uri, file] : report.files) {
            const auto known = published_.try_emplace(uri, Report::File{""}).first;
            const bool is_edited =
                file.version && (known->second.version != file.version || known->second.diagnostics.empty());
            if (is_edited == wants_edited && known->second != file) {
                send_diagnostics(uri, known->second = file);
            }
        }
    }
    return unsent_.size() > size_before;
}

} // namespace plotc::lsp
