# Sourced by the other scripts. Installs the programs that tests start, or says what is missing.
missing=()
for pair in ngircd:ngircd inspircd:inspircd atheme-services:atheme-services znc:znc \
    openssl:openssl systemd-analyze:systemd node:nodejs npm:npm; do
    PATH="$PATH:/usr/sbin" command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
done

if [ ${#missing[@]} -gt 0 ]; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo -n)
    if ! "${as_root[@]}" apt-get --version >/dev/null 2>&1; then
        echo "The tests need these Debian packages; install them first: ${missing[*]}" >&2
        exit 2
    fi
    echo "Installing ${missing[*]}" >&2
    # Debian would start the servers at once, on public ports. The tests start their own.
    policy=/usr/sbin/policy-rc.d
    if [ ! -e $policy ]; then
        printf '#!/bin/sh\nexit 101\n' | "${as_root[@]}" tee $policy >/dev/null
        "${as_root[@]}" chmod +x $policy
        trap '"${as_root[@]}" rm $policy' EXIT
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    if [ -n "$(trap -p EXIT)" ]; then
        "${as_root[@]}" rm $policy
        trap - EXIT
    fi
    for server in ngircd inspircd atheme-services; do
        if [[ " ${missing[*]} " == *" $server "* ]]; then
            "${as_root[@]}" systemctl --quiet disable "$server" 2>/dev/null || true
        fi
    done
fi
