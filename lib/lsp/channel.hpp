// All that the server sends.
#pragma once

#include "lsp/diagnostics.hpp"
#include "system/file_writer.hpp"

namespace plotc::lsp {

enum class MessageType : std::uint8_t { Error = 1, Warning, Info };

class Channel {
  public:
    explicit Channel(FileWriter& writer) : writer_(writer) {}

    /// Nothing is written until `flush`.
    void send(std::string_view message);
    void notify(std::string_view method, std::string_view params) { send(notification_message(method, params)); }
    /// Gives the request's id.
    std::string ask(std::string_view method, std::string_view params);
    void show(MessageType type, std::string_view text);
    void log(MessageType type, std::string_view text);
    void flush();
    bool is_broken() const { return is_broken_; }

    /// Diagnostics will link to pages in `folder`, so each is written before the first that needs it.
    void keep_rule_pages_in(std::string folder) { pages_folder_ = std::move(folder); }
    /// Sends what differs from the last report, and gives whether anything did.
    bool publish(const Report& report);
    /// The next report is sent for this file, whatever it holds.
    void publish_again(const std::string& uri) { published_[uri].diagnostics.clear(); }

  private:
    void send_text(std::string_view method, MessageType type, std::string_view text);
    void send_diagnostics(const std::string& uri, const Report::File& file);

    FileWriter& writer_;
    std::string unsent_;
    bool is_broken_ = false;
    std::int64_t requests_ = 0;
    std::string pages_folder_;
    std::set<Rule> pages_;
    std::map<std::string, Report::File> published_;
};

} // namespace plotc::lsp
