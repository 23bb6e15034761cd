package tickscope;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Hands what agents print to Python, which knows where it should go. */
public final class Console extends OutputStream {
    private final Consumer<String> reader;

    private Console(Consumer<String> reader) {
        this.reader = reader;
    }

    public static PrintStream to(Consumer<String> reader) {
        return new PrintStream(new Console(reader), true, StandardCharsets.UTF_8);
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        reader.accept(new String(bytes, offset, length, StandardCharsets.UTF_8).replace("\r\n", "\n"));
    }
}
