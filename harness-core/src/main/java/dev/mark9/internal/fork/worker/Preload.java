package dev.mark9.internal.fork.worker;

import dev.mark9.internal.fork.worker.monitor.LoadMonitor;
import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;

/** Loads what a fork loads before it meets any code of the user's, so that its JVM can archive those classes as it exits. */
public final class Preload {
    private Preload() {}

    /** The arguments name the worker's classes. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket socket = new Socket(Proxy.NO_PROXY);
                Monitors monitors = new Monitors();
                LoadMonitor load = new LoadMonitor(monitors)) {
            socket.connect(server.getLocalSocketAddress());
            socket.setTcpNoDelay(true);
            socket.getOutputStream().write(socket.getInputStream().available());
            monitors.read(new long[Signal.COUNTERS]);
            load.endTurn();
        }
        for (String name : args) {
            Class.forName(name, false, Preload.class.getClassLoader());
        }
    }
}
