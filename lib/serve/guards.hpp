// Who may talk to the editor's server. Any web page can send requests to a port of this computer, and another user's
// programs can too.
#pragma once

#include "system/http_listener.hpp"

namespace plotc::serve {

class Guards {
  public:
    explicit Guards(std::uint16_t port);

    /// With the token, and a slash at its end.
    std::string address() const { return "http://" + host_ + "/" + token_ + "/"; }
    /// What follows the address in the request, without a query. Nothing if the request must be refused.
    std::optional<std::string> admit(const HttpRequest& request) const;

  private:
    std::string host_;
    std::string token_;
};

} // namespace plotc::serve
