FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/scenario.schema.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/scenarios scenarios
COPY --from=build /app/trainer trainer
RUN ln -s /app/dist/cli/main.js /usr/local/bin/dissensus && install -d -o node -g node /data
ENV DISSENSUS_HOME=/data/home DISSENSUS_MODELS=/data/models
USER node
WORKDIR /data
EXPOSE 7340
ENTRYPOINT ["dissensus"]
CMD ["serve", "--host", "0.0.0.0"]
