/* The process behind LastWords. It takes a connection from standard input and waits. If that input ends without one
 * more byte, it sends its argument. */
#include <winsock2.h>

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    WSADATA library;
    WSAPROTOCOL_INFOW shared;
    _setmode(_fileno(stdin), _O_BINARY);
    if (argc != 2 || WSAStartup(MAKEWORD(2, 2), &library) != 0 || fread(&shared, sizeof shared, 1, stdin) != 1) {
        return 1;
    }
    const SOCKET connection =
        WSASocketW(FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, FROM_PROTOCOL_INFO, &shared, 0, WSA_FLAG_OVERLAPPED);
    putchar('\n');
    fflush(stdout);
    if (getchar() == EOF) {
        for (int turn = 0; turn < 2; turn++) {
            send(connection, argv[1], (int)strlen(argv[1]), 0);
            Sleep(300);
        }
    }
    closesocket(connection);
    return 0;
}
