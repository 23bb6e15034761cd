"""Evolução com horizonte rolante. A população passa de uma jogada para a seguinte."""

from dataclasses import dataclass

from tickscope import Action, Agent, parameter, views

DESCONTO = 0.92
PREMIO_FINAL = 25


@dataclass
class Individuo:
    genes: list[Action]
    aptidao: float = 0.0


class Evolucao(Agent):
    tamanho: int = parameter(8, 6, 30, about="Indivíduos na população")
    horizonte: int = parameter(10, 2, 30, about="Ações em cada plano")
    taxa: float = parameter(0.3, 0.05, 1.0, about="Probabilidade de mutação de cada gene")

    def prepare(self, state, budget):
        self.acoes = list(state.actions)
        self.populacao = [
            Individuo(self.rng.choices(self.acoes, k=self.horizonte)) for _ in range(self.tamanho)
        ]

    def act(self, state, budget):
        for individuo in self.populacao:
            individuo.genes = [*individuo.genes[1:], self.rng.choice(self.acoes)]
        self.avaliar(self.populacao, state)
        self.ordenar()

        while budget.again(calls=self.tamanho * self.horizonte):
            filhos = [self.gerar_filho() for _ in range(self.tamanho - 2)]
            self.avaliar(filhos, state)
            # Em caso de empate ficam à frente os filhos, para que a busca não pare.
            self.populacao = filhos + self.populacao[:2]
            self.ordenar()

        melhor = self.populacao[0]
        return melhor.genes[0]

    def ordenar(self):
        self.populacao.sort(key=lambda individuo: individuo.aptidao, reverse=True)

    def torneio(self):
        return max(self.rng.sample(self.populacao, 3), key=lambda individuo: individuo.aptidao)

    def gerar_filho(self):
        pai, mae = self.torneio(), self.torneio()
        corte = self.rng.randrange(1, self.horizonte)
        genes = pai.genes[:corte] + mae.genes[corte:]
        return Individuo(self.mutar(genes))

    def mutar(self, genes):
        return [self.rng.choice(self.acoes) if self.rng.random() < self.taxa else g for g in genes]

    def avaliar(self, individuos, estado):
        for individuo in individuos:
            futuro = estado.copy()
            individuo.aptidao = 0.0
            for passo, acao in enumerate(individuo.genes):
                futuro.advance(acao)
                ganho = futuro.reward
                if futuro.outcome is not None:
                    ganho += PREMIO_FINAL if futuro.outcome == "win" else -PREMIO_FINAL
                individuo.aptidao += DESCONTO**passo * ganho
                if futuro.outcome is not None:
                    break

    def explain(self):
        valores = {}
        for individuo in self.populacao:
            acao = individuo.genes[0]
            valores[acao] = max(individuo.aptidao, valores.get(acao, individuo.aptidao))
        yield views.ActionValues(valores, "o plano mais apto")
        yield views.Population([views.Individual(i.genes, i.aptidao) for i in self.populacao])
