package dev.mark9.internal.measure.launch;

import dev.mark9.internal.fork.worker.Worker;
import dev.mark9.internal.fork.worker.protocol.MessageCodec;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The parent's end of a connection to one worker: a loopback socket that admits only whoever knows a secret, which the
 * worker is given on its standard input, where no other user can read it.
 */
final class Channel implements Closeable {
    private static final int POLL_MILLIS = 50;
    private static final int STRANGER_MILLIS = 2000;

    private final Socket socket;
    private final CountingStream received;
    private final DataInputStream in;
    private final DataOutputStream out;

    private Channel(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        received = new CountingStream(socket.getInputStream());
        in = new DataInputStream(new BufferedInputStream(received, 1 << 16));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    }

    /** The wait for one worker. */
    static final class Invitation implements Closeable {
        private final byte[] secret = new byte[Worker.SECRET_BYTES];
        private final ServerSocket server;

        /** Invites a worker through its standard input, which is closed afterwards. */
        Invitation(OutputStream worker) throws IOException {
            new SecureRandom().nextBytes(secret);
            InetAddress loopback = InetAddress.getLoopbackAddress();
            server = new ServerSocket(0, 8, loopback);
            try (DataOutputStream invite = new DataOutputStream(worker)) {
                invite.writeInt(server.getLocalPort());
                invite.writeInt(loopback.getAddress().length);
                invite.write(loopback.getAddress());
                invite.write(secret);
            } catch (IOException e) {
                server.close();
                throw e;
            }
        }

        /**
         * Waits for the worker, and admits nobody after it.
         *
         * @param keepWaiting asked now and then
         */
        Channel accept(BooleanSupplier keepWaiting) throws IOException {
            try (server) {
                server.setSoTimeout(POLL_MILLIS);
                while (keepWaiting.getAsBoolean()) {
                    try {
                        Socket socket = server.accept();
                        if (knows(socket, secret)) {
                            return new Channel(socket);
                        }
                        socket.close();
                    } catch (SocketTimeoutException e) {
                        // Time to ask again.
                    }
                }
            }
            throw new EOFException("The worker never connected");
        }

        @Override
        public void close() throws IOException {
            server.close();
        }
    }

    private static boolean knows(Socket socket, byte[] secret) {
        try {
            socket.setSoTimeout(STRANGER_MILLIS);
            return MessageDigest.isEqual(secret, socket.getInputStream().readNBytes(secret.length));
        } catch (IOException e) {
            return false;
        }
    }

    long bytesReceived() {
        return received.count();
    }

    void send(Object message) throws IOException {
        MessageCodec.write(out, message);
        out.flush();
    }

    /** The next message, if one begins within the time. */
    Optional<Object> receive(int millis) throws IOException {
        socket.setSoTimeout(millis);
        try {
            in.mark(1);
            in.readByte();
            in.reset();
        } catch (SocketTimeoutException e) {
            return Optional.empty();
        }
        socket.setSoTimeout(60_000);
        return Optional.of(MessageCodec.read(in));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
