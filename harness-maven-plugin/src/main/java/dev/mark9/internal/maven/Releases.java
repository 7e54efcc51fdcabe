package dev.mark9.internal.maven;

import dev.mark9.internal.common.settings.BadInput;
import java.util.List;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Fetches released artifacts. */
final class Releases {
    private Releases() {}

    /** The artifact, followed by what it needs at run time. */
    static List<Artifact> resolve(
            String coordinates,
            RepositorySystem system,
            RepositorySystemSession session,
            List<RemoteRepository> remotes) {
        try {
            // The reactor would answer a request for this very version with the code that is being built.
            RepositorySystemSession released =
                    new org.eclipse.aether.DefaultRepositorySystemSession(session).setWorkspaceReader(null);
            CollectRequest request = new CollectRequest(
                    List.of(new Dependency(new DefaultArtifact(coordinates), "runtime")), null, remotes);
            return system
                    .resolveDependencies(released, new DependencyRequest(request, null))
                    .getArtifactResults()
                    .stream()
                    .map(ArtifactResult::getArtifact)
                    .toList();
        } catch (DependencyResolutionException | IllegalArgumentException e) {
            throw new BadInput("Cannot fetch the baseline " + coordinates + ": " + e.getMessage(), e);
        }
    }
}
